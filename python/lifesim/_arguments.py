"""Turns Python's values into the words of a command line. What they mean is for the command to say."""

import json
import keyword
import numbers
import os
import shlex
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

from . import _native
from ._errors import Error
from ._result import Result

Value = str | float | os.PathLike[str] | Mapping[str, Any] | Result


def python_name(name: str) -> str:
    name = name.replace("-", "_").replace(" ", "_")
    return name + "_" if keyword.iskeyword(name) else name


def takes_pairs(option: _native.Option) -> bool:
    return "=" in option.value


def takes_list(option: _native.Option) -> bool:
    """Whether its help shows a list, as A,B,... and SIZES do."""
    return "," in option.value or option.value[1:].endswith("S")


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))


def plain(value: Any) -> Any:
    """Python's own number or list for one of NumPy or pandas."""
    return value.tolist() if hasattr(value, "tolist") else value


def for_json(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return plain(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


class Arguments:
    """The words of one call, with the dicts, results and functions that some of them stand for."""

    def __init__(self, command: _native.Command, operands: Iterable[object], options: Mapping[str, object]) -> None:
        self._command = command
        self._options = {python_name(option.name): option for option in command.options}
        self._words: list[tuple[str, str]] = []
        self._files: dict[str, str] = {}
        self._functions: dict[str, dict[str, Callable[[_native.Facts], float]]] = {}
        given = [operand for operand in operands if operand is not None]
        self._words += [("", word) for word in self._list(given[0] if len(given) == 1 else given, "argument")]
        for name, value in options.items():
            if value is not None:
                self._add(name, plain(value))
        if self._functions and options.get("checkpoint") is not None:
            raise Error("checkpoint: it could not tell that a Python function had changed. Leave it out.")
        if self._functions and options.get("threads") is None and "threads" in self._options:
            self._add("threads", 1)  # more would only queue for the GIL

    def call(self) -> _native.Call:
        words = [(name, os.fsencode(word)) for name, word in self._words]
        if "json" in self._options:  # the caller keeps the JSON
            words = [pair for pair in words if pair[0] != "json"] + [("json", b"")]
        call = _native.Call(self._command.name, words, self._files, self._functions)
        if not self._files:
            line = [part for name, word in self._words for part in (name and f"--{name}", word) if part]
            call.command_line = os.fsencode(f"lifesim {self._command.name} {shlex.join(line)}".rstrip())
        return call

    def _add(self, name: str, value: object) -> None:
        option = self._options.get(name)
        if option is None:  # the command refuses it, and suggests another
            self._words.append((name.replace("_", "-"), ""))
        elif not option.value:
            if value not in (True, False):
                raise Error(f"{name}: it is a switch, not {value!r}. Give True or False.")
            self._words += [(option.name, "")] if value else []
        elif isinstance(value, Mapping) and takes_pairs(option):
            self._words += [(option.name, f"{path}={self._paired(option, item)}") for path, item in value.items()]
        elif option.repeats:
            self._words += [(option.name, word) for word in self._list(value, name)]
        elif is_list(value) and not takes_list(option):
            raise Error(f"{name}: it takes one value, not a {type(value).__name__}. Give {option.value}.")
        else:
            self._words.append((option.name, ",".join(self._list(value, name))))

    def _paired(self, option: _native.Option, value: object) -> str:
        """What follows PATH=: a list is one value in PATH=VALUE, the ends in PATH=MIN..MAX, or else several values."""
        joint = "|" if option.value.endswith("=VALUE") else ".." if option.value.endswith("MIN..MAX") else ","
        return "" if value is None else joint.join(self._list(value, python_name(option.name)))

    def _list(self, value: Any, name: str) -> list[str]:
        value = plain(value)
        if isinstance(value, Set):
            raise Error(f"{name}: a set has no order, so its results would not repeat. Give a list.")
        if not is_list(value):
            return [self._word(value, name)]
        return [self._word(plain(item), f"{name} {index}") for index, item in enumerate(value)]

    def _word(self, value: object, name: str) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, (str, os.PathLike)):
            if "\0" in os.fsdecode(value):
                raise Error(f"{name}: there is a NUL character in {value!r}. Remove it.")
            return os.fsdecode(value)
        if isinstance(value, numbers.Number):
            return str(value).removesuffix(".0")
        if isinstance(value, (Mapping, Result)):
            return self._given(value, f"<{name}>")
        raise Error(f"{name}: it cannot be a {type(value).__name__}. Give text, a number, a path, a dict or a result.")

    def _given(self, value: Mapping[str, Any] | Result, name: str) -> str:
        if isinstance(value, Result):
            self._files[name] = value._native.whole()
            return name
        content = {"format": 1, **value}
        if isinstance(rules := content.get("decide"), Mapping):
            if functions := {decision: rule for decision, rule in rules.items() if callable(rule)}:
                self._functions[name] = functions
                # No rule can be written so: a command that cannot call functions refuses the strategy.
                content["decide"] = {**rules, **dict.fromkeys(functions, "(a Python function cannot be used here)")}
        try:
            self._files[name] = json.dumps(content, default=for_json, allow_nan=False, indent=2)
        except (TypeError, ValueError) as error:
            raise Error(f"{name}: {error}. Use only text, numbers, lists and dicts.") from None
        return name
