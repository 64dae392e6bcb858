"""Runs the built program in an empty folder, as a user would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LIFESIM", ROOT / "build" / "lifesim")).resolve()
CASES = ROOT / "tests" / "commands" / "cases"
SANITIZED = os.environ.get("LIFESIM_SANITIZED") == "1"
GAMES = ("spongebob", "classic", "trouble")

needs_speed = unittest.skipIf(SANITIZED, "too many games for a sanitized build")


def without_run(result):
    """The text of all that may not differ between runs of one setup."""
    return json.dumps({key: value for key, value in result.items() if key != "run"})


def at_path(result, path):
    for step in path.split("."):
        result = result[int(step)] if isinstance(result, list) else result[step]
    return result


class CommandTest(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="lifesim-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def command(self, words, *more):
        return [str(PROGRAM), *words.split(), *map(str, more)]

    def lifesim(self, words, *more, status=0, **how):
        """`words` is split at spaces, and `more` is passed as it is."""
        if "input" not in how:
            how.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run(self.command(words, *more), cwd=self.folder, capture_output=True, text=True, **how)
        self.assertEqual(done.returncode, status, f"{words} {more}\n{done.stderr[-3000:]}")
        return done

    def start(self, words, *more):
        process = subprocess.Popen(
            self.command(words, *more), cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def result(self, words, *more, status=0):
        return json.loads(self.lifesim(words, *more, "--json", status=status).stdout, parse_constant=self.fail)

    def results(self, words, *more, status=0):
        return self.result(words, *more, status=status)["results"]

    def refused(self, words, *parts, more=(), **how):
        done = self.lifesim(words, *more, status=2, **how)
        self.assertEqual(done.stdout, "")
        for part in parts:
            self.assertIn(part, done.stderr, words)

    def write(self, name, content):
        (self.folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def edition(self, name):
        return self.result("edition show", name)

    def assert_agrees(self, estimate, truth, errors=4.5):
        self.assertLessEqual(abs(estimate["value"] - truth), errors * estimate["se"] + 1e-9, (estimate, truth))
