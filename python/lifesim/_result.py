"""What a command gives."""

import html
import io
import json
import os
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._running import run_call

if TYPE_CHECKING:
    import pandas


class Estimate(NamedTuple):
    """A value with its standard error and 95% interval. What cannot be estimated is NaN."""

    value: float
    se: float
    low: float
    high: float


class Result:
    """The result of a command. It prints as the program's table, and shows as its report in a notebook."""

    def __init__(self, native: "_native.Result | str") -> None:
        self._native = _native.Result(native) if isinstance(native, str) else native

    @cached_property
    def json(self) -> Any:
        """What --json prints, as dicts and lists."""
        return json.loads(self._native.render("json"))

    @property
    def status(self) -> int:
        """1 when a check failed, 3 when one is undecided, and otherwise 0."""
        return self._native.status()

    def at(self, path: str) -> Estimate:
        """The estimate at a path under `results`, as in "players.0.win_share"."""
        return Estimate(*self._native.at(path.removeprefix("results.")))

    def to_pandas(self) -> "pandas.DataFrame":
        """One estimate a row, under the columns of the CSV. It needs pandas."""
        import pandas

        rows = io.StringIO(self._native.render("csv").removeprefix("\ufeff"))
        frame = pandas.read_csv(rows, dtype=str, keep_default_na=False)
        for name in frame.columns:
            if name in Estimate._fields:
                frame[name] = frame[name].replace("", "nan").astype(float)
            elif name == "partial":
                frame[name] = frame[name] == "true"
            else:  # without the apostrophe that keeps a spreadsheet from running it
                frame[name] = frame[name].str.replace(r"^'(?=[=+\-@\t\r])", "", regex=True)
        return frame

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Writes it as .json, .csv, .md or .html, as --out does. `lifesim.report(path)` reads the JSON back."""
        arguments = [("", b"<result>"), ("out", os.fsencode(path))]
        run_call(_native.Call("report", arguments, {"<result>": self._native.whole()}, {}), progress=False)

    def __repr__(self) -> str:
        return self._native.render("text").rstrip("\n")

    def __reduce__(self) -> tuple[type["Result"], tuple[str]]:
        return Result, (self._native.whole(),)

    def _repr_html_(self) -> str:
        # In a frame, so that the page's styles and the notebook's leave each other alone.
        page = html.escape(self._native.render("html"))
        fit = "this.style.height = this.contentDocument.documentElement.scrollHeight + 'px'"
        return (
            f'<iframe title="lifesim report" sandbox="allow-same-origin" srcdoc="{page}" onload="{fit}" '
            'style="width: 100%; height: 20em; border: 0"></iframe>'
        )
