#!/usr/bin/env python3
"""Checks that includes follow the order of folders, that no folders include each other, and that none is a heap."""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

# A folder may include only those on earlier lines. One that is not named goes with the nearest above it that is.
ORDER = """
engine/core
engine/language
engine/track
engine/track/own
engine/track/own/compile
engine/track/own/play
engine/spongebob engine/classic engine/trouble engine/blank
strategies
sim/text
sim/stats
sim/ledger
sim/lanes
sim/games
sim/input
sim/run
sim/analysis/estimates
sim/analysis/learning
sim/analysis/experiments
sim/analysis/balance
sim/analysis/search
sim/report
sim/commands/setup
sim/commands/describe
sim/commands/core
sim/commands/studies
sim/commands
sim/workbench
sim/workbench/served sim/workbench/browser
sim/cli sim/api sim/python
sim/mpi
"""
PLACES = {folder: place for place, line in enumerate(ORDER.splitlines()) for folder in line.split()}
MOST_FILES = 25


def listed_as(folder):
    return next((str(above) for above in (folder, *folder.parents) if str(above) in PLACES), None)


def faults_in(root):
    files, includes = defaultdict(int), defaultdict(set)
    for path in sorted(path for top in ("engine", "strategies", "sim") for path in (root / top).rglob("*")):
        if path.suffix not in (".h", ".cpp"):
            continue
        name = path.relative_to(root)
        files[name.parent] += 1
        own = listed_as(name.parent)
        if own is None:
            yield f"{name}: its folder has no place in the order. Add it to scripts/check-layout.py."
            continue
        for header in re.findall(r'^#\s*include "(.*)"', path.read_text(), re.MULTILINE):
            folder = Path(header).parent
            other = listed_as(folder)
            if other != own and (other is None or PLACES[other] >= PLACES[own]):
                yield f"{name}: it includes {header}, whose folder does not come before {own}."
            elif own == other == "sim/commands" and name.parent.parts[2:3] not in ((), folder.parts[2:3]):
                yield f"{name}: it includes {header}, which is another command's. Move what they share."
            elif folder != name.parent:
                includes[str(name.parent)].add(str(folder))
    for folder, count in files.items():
        if count > MOST_FILES:
            yield f"{folder}: it has {count} source files, and the limit is {MOST_FILES}. Split it."
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as cycle:
        yield f"these folders include each other: {', '.join(cycle.args[1][1:])}."


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parent.parent))) or None)
