"""The check of the source's layout finds each kind of fault."""

import subprocess
import sys

from support import ROOT, CommandTest


class Layout(CommandTest):
    def faults(self, root):
        done = subprocess.run([sys.executable, ROOT / "scripts/check-layout.py", root], capture_output=True, text=True)
        self.assertEqual(done.returncode != 0, done.stderr != "")
        return done.stderr

    def test_the_source_is_in_order(self):
        self.assertEqual(self.faults(ROOT), "")

    def test_faults_are_found(self):
        files = {
            "engine/core/a.h": "engine/track/a.h",
            "engine/classic/a.h": "engine/trouble/a.h",
            "sim/input/x/a.h": "sim/input/y/a.h",
            "sim/input/y/a.h": "sim/input/x/a.h",
            "sim/commands/x/a.h": "sim/commands/y/a.h",
            "sim/new/a.h": "sim/text/a.h",
            **{f"sim/run/{number}.cpp": "sim/text/a.h" for number in range(26)},
        }
        for name, header in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(f'#include "{header}"\n')
        faults = self.faults(self.folder)
        for words in ("before engine/core", "before engine/classic", "include each other", "no place", "26 source",
                      "another command's"):
            self.assertIn(words, faults)
