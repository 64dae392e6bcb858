"""One row for each game and player, straight from the engine's columns."""

from typing import TYPE_CHECKING

from . import _native
from ._arguments import Arguments
from ._errors import Error
from ._running import Progress, run_call, warn_caller

if TYPE_CHECKING:
    import pandas

COMMANDS = {command.name: command for command in _native.all_commands()
            if any(option.name == "games-out" for option in command.options)}


def games(command: str = "simulate", /, *, progress: Progress = None, **options: object) -> "pandas.DataFrame":
    """Play games, and give a DataFrame with the rows that --games-out would write. It needs pandas.

    `columns` names more columns, or is "all". The other options are those of the command.
    """
    import numpy
    import pandas

    if not isinstance(command, str) or command not in COMMANDS:
        raise Error(f"games(): {command!r} is not a command that has rows of games. Use one of {', '.join(COMMANDS)}, "
                    "and give options by name, as in games(edition='classic').")
    call = Arguments(COMMANDS[command], (), options).call()
    call.keep_games()
    for notice in run_call(call, progress).notices():  # a frame has no heading to say that a board is a stand-in
        warn_caller(notice)

    def series_of(column: _native.Column) -> object:
        values = numpy.asarray(column)
        if column.labels is None:
            return values
        # A file's name is any bytes, and pandas 3 takes only UTF-8.
        labels = [label.decode(errors="backslashreplace") for label in column.labels]
        return pandas.Categorical.from_codes(values, labels)

    return pandas.DataFrame({column.name: series_of(column) for column in call.take_games()}, copy=False)
