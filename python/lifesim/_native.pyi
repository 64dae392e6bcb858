from collections.abc import Callable, Iterator

version: str

class Option:
    name: str
    value: str
    help: str
    repeats: bool

class Operands:
    usage: str
    least: int
    most: int

class Command:
    name: str
    summary: str
    operands: Operands
    options: list[Option]
    examples: list[str]

def all_commands() -> list[Command]: ...
def command_named(name: str) -> Command: ...

class Facts:
    def __getitem__(self, name: str) -> float: ...
    def __iter__(self) -> Iterator[str]: ...
    def keys(self) -> list[str]: ...

class Result:
    def __init__(self, whole: str) -> None: ...
    def whole(self) -> str: ...
    def render(self, format: str) -> str: ...
    def at(self, path: str) -> tuple[float, float, float, float]: ...
    def status(self) -> int: ...

class Call:
    command_line: bytes
    def __init__(
        self,
        command: str,
        arguments: list[tuple[str, bytes]],
        files: dict[str, str],
        functions: dict[str, dict[str, Callable[[Facts], float]]],
    ) -> None: ...
    def play(self) -> Result: ...
    def cancel(self) -> None: ...
    def progress(self) -> tuple[str, float]: ...
    def take_warnings(self) -> list[str]: ...
