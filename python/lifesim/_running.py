"""Plays on a thread of its own, so that the caller's stays free for Ctrl-C, progress and warnings."""

import atexit
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

from . import _native

Progress = bool | Callable[[str, float], object] | None

SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_BEFORE_A_BAR = 0.5
BAR_WIDTH = 30

_under_way: dict[_native.Call, "Future[_native.Result]"] = {}


class Bar:
    """One line on standard error, for a run that takes long enough to need it."""

    def __init__(self) -> None:
        self._start = self._stage_start = time.monotonic()
        self._done = 0.0
        self._width = 0

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic()
        if done < self._done:
            self._stage_start = now
        self._done = done
        if now - self._start >= SECONDS_BEFORE_A_BAR and done > 0:
            left = (now - self._stage_start) * (1 - done) / done
            wait = f"{left:.0f} s" if left < 100 else f"{left / 60:.0f} min"
            self._draw(f"{stage or 'playing'} [{'#' * int(done * BAR_WIDTH):.<{BAR_WIDTH}}] {done:4.0%}, {wait} left")

    def clear(self) -> None:
        if self._width:
            self._draw("", end="\r")

    def _draw(self, line: str, end: str = "") -> None:
        # Padded, since a notebook knows no code that clears a line.
        print(f"\r{line:{self._width}}", end=end, file=sys.stderr, flush=True)
        self._width = len(line)


def someone_is_watching() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def warn_caller(message: str) -> None:
    frame, level = sys._getframe(), 1
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def start(call: _native.Call) -> "Future[_native.Result]":
    future: Future[_native.Result] = Future()

    def work() -> None:
        try:
            future.set_result(call.play())
        except BaseException as error:  # a rule may raise anything
            future.set_exception(error)
        finally:
            del _under_way[call]

    _under_way[call] = future
    threading.Thread(target=work, name="lifesim", daemon=True).start()
    return future


def run_call(call: _native.Call, progress: Progress) -> _native.Result:
    bar = Bar()
    show = progress if callable(progress) else bar if progress or (progress is None and someone_is_watching()) else None
    future, shown, ended = start(call), ("", 0.0), False
    try:
        while not ended:
            ended = bool(wait([future], SECONDS_BETWEEN_LOOKS).done)
            for message in call.take_warnings():
                bar.clear()
                warn_caller(message)
            if show is not None and (latest := call.progress()) != shown:
                show(*(shown := latest))
    finally:
        # After Ctrl-C the run still writes its checkpoint and its files, as the program does.
        call.cancel()
        wait([future])
        bar.clear()
    return future.result()


@atexit.register
def stop_all() -> None:
    """Games must not go on while the interpreter is taken down."""
    for call, future in _under_way.copy().items():
        call.cancel()
        wait([future])
