"""Follows docs/balance.md from top to bottom, with fewer games and players who need no learning."""

import json
import re
import shlex

from support import ROOT, CommandTest, needs_speed

LINEUP = "college,college,college,college"
QUICKLY = {
    "audit": "--games 240 --strategy college --only cards",
    "sweep": f"--games 240 --lineup {LINEUP}",
    "tune": "--games 7200",
}


class BalancePage(CommandTest):
    @needs_speed
    def test_the_walk_ends_in_a_game_that_passes(self):
        page = (ROOT / "docs" / "balance.md").read_text()
        for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
            if language == "json":
                self.write("goals.json", block.replace("{}", json.dumps({"lineup": LINEUP})))
                continue
            for line in block.replace("\\\n", "").splitlines():
                program, *words = shlex.split(re.sub(r" --games \S+", "", line), comments=True)
                self.assertEqual(program, "lifesim")
                fewer = QUICKLY.get(words[0], "").split()
                self.lifesim("", *words, *fewer, status=1 if line.endswith("# fails") else 0)
        changed = json.loads(self.read("fair.json"))["set"]
        self.assertEqual(set(changed), {"rules.house_resale_percent", "rules.spinner"})
        self.assertIn('tests="3" failures="0" errors="0"', self.read("balance.xml"))
