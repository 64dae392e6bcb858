"""A function for each row of the table of commands. The build writes their type hints, in _commands.pyi."""

import inspect
import textwrap
from collections.abc import Callable, Iterable
from inspect import Parameter, Signature

from . import _games, _native
from ._arguments import Arguments, python_name, takes_list, takes_pairs
from ._result import Result
from ._running import Progress, run_call

__all__: list[str] = []

PROGRESS_HELP = "True or False for a bar, or a function of (stage, done); by default a bar in a terminal or notebook"


def parameter_of(option: _native.Option) -> Parameter:
    name = python_name(option.name)
    if not option.value:
        return Parameter(name, Parameter.KEYWORD_ONLY, default=False, annotation="bool")
    if takes_pairs(option):
        hint = "Mapping[str, Any] | str | Iterable[str]"
    else:
        hint = "Value | Iterable[Value]" if option.repeats or takes_list(option) else "Value"
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=f"{hint} | None")


def signature_of(operands: _native.Operands, options: Iterable[_native.Option], returns: str) -> Signature:
    if operands.most > 1:
        first = [Parameter("inputs", Parameter.VAR_POSITIONAL, annotation="Value | Iterable[Value]")]
    elif operands.least == 1:
        first = [Parameter("input", Parameter.POSITIONAL_ONLY, annotation="Value")]
    else:
        first = [Parameter("input", Parameter.POSITIONAL_ONLY, default=None, annotation="Value | None")] * operands.most
    last = Parameter("progress", Parameter.KEYWORD_ONLY, default=None, annotation="Progress")
    return Signature([*first, *map(parameter_of, options), last], return_annotation=returns)


def help_of(operands: _native.Operands, options: Iterable[_native.Option]) -> str:
    entries = [("input" if operands.most == 1 else "inputs", operands.usage, "A name, path, dict or result")]
    entries = entries if operands.most else []
    entries += [(python_name(option.name), option.value or "bool", option.help) for option in options]
    entries.append(("progress", "bool or function", PROGRESS_HELP))
    return "Parameters\n----------\n" + "\n".join(
        f"{name} : {form}\n{textwrap.indent(textwrap.fill(words, 100), '    ')}" for name, form, words in entries
    )


def publish(function: Callable[..., object], name: str, signature: Signature, doc: str) -> None:
    function.__name__ = function.__qualname__ = name
    function.__module__ = "lifesim"
    function.__doc__ = doc
    setattr(function, "__signature__", signature)
    globals()[name] = function
    __all__.append(name)


def add_command(command: _native.Command) -> None:
    def run(*operands: object, progress: Progress = None, **options: object) -> Result:
        return Result(run_call(Arguments(command, operands, options).call(), progress))

    options = [option for option in command.options if option.name != "json"]
    examples = "\n".join(f"    lifesim {example}" for example in command.examples)
    doc = f"{command.summary}\n\n{help_of(command.operands, options)}\n\nOn the command line:\n\n{examples}\n"
    publish(run, python_name(command.name), signature_of(command.operands, options, "Result"), doc)


def add_games() -> None:
    options: dict[str, _native.Option] = {}
    for command in _games.COMMANDS.values():
        for option in command.options:
            if option.name not in ("json", "games-out", "checkpoint"):
                options.setdefault(option.name, option)
    operands = _games.COMMANDS["simulate"].operands
    signature = signature_of(operands, options.values(), "pandas.DataFrame")
    first = Parameter("command", Parameter.POSITIONAL_ONLY, default="simulate", annotation="str")
    doc = f"{inspect.getdoc(_games.games)}\n\n{help_of(operands, options.values())}\n"
    publish(_games.games, "games", signature.replace(parameters=[first, *signature.parameters.values()]), doc)


add_games()
for _command in _native.all_commands():
    add_command(_command)
