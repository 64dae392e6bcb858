"""Writes the type hints of the functions that come from the table of commands, for editors and type checkers."""

import inspect
import re
import sys
import textwrap
from pathlib import Path

import lifesim
from lifesim import _commands

OPENING = """\
from collections.abc import Iterable, Mapping
from typing import Any

import pandas  # type: ignore

from ._arguments import Value
from ._result import Result
from ._running import Progress
"""


def stub_of(name: str) -> str:
    function = getattr(lifesim, name)
    signature = re.sub(r"(: |-> )'(.*?)'", r"\1\2", str(inspect.signature(function)))  # the hints lose their quotes
    doc = textwrap.indent(function.__doc__.replace("\\", "\\\\").replace('"""', "'''"), "    ").strip()
    return f'def {name}{signature}:\n    """{doc}\n    """\n'


if __name__ == "__main__":
    parts = [OPENING, f"__all__ = {_commands.__all__}\n", *map(stub_of, _commands.__all__)]
    Path(sys.argv[1]).write_text("\n".join(parts), encoding="utf-8")
