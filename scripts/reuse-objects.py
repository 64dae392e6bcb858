#!/usr/bin/env python3
"""A compiler launcher for the tests of packaging, which build the same sources again in other folders.

Each source is still preprocessed where it lies. If that gives the same text, with the same flags, as an object in
build/, the object is copied. Anything else is compiled. ccache cannot do this, since the paths are part of its key.
"""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"


def output_of(command: list[str]) -> str:
    return command[command.index("-o") + 1]


def fingerprint(command: list[str]) -> str:
    flags = [word for word in command if word.startswith("-") and not word.startswith(("-I", "-isystem", "-M", "-W"))]
    to_text = ["-" if word == output_of(command) else word for word in command]
    text = subprocess.run([*to_text, "-E", "-P"], stdout=subprocess.PIPE, check=True).stdout
    return hashlib.sha256(shlex.join([command[0], *flags]).encode() + text).hexdigest()


def built_fingerprint(command: list[str], built: Path) -> str:
    note = built.with_suffix(".fingerprint")
    if not note.exists() or note.stat().st_mtime < built.stat().st_mtime:
        note.write_text(fingerprint(command))
    return note.read_text()


def reuse(command: list[str]) -> bool:
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        twin = shlex.split(entry["command"])
        built = Path(entry["directory"], output_of(twin))
        if output_of(command).endswith(output_of(twin)) and built.exists():
            if fingerprint(command) == built_fingerprint(twin, built):
                shutil.copyfile(built, output_of(command))
                return True
    return False


if __name__ == "__main__" and not reuse(sys.argv[1:]):
    os.execvp(sys.argv[1], sys.argv[1:])
