"""Every command gives in the page what the program gives, in every built-in edition and example."""

import os

from single_file import SingleFileTest

EDITIONS = ["spongebob", "classic", "trouble", "life-1977", "life-2013", "chutes", "pig", "landlords", "little-life"]


class SameResults(SingleFileTest):
    def assert_same(self, command, *words):
        with self.subTest(command=command, words=words):
            native, in_page = self.natively(command, *words), self.in_page(command, *words)
            for result in (native, in_page):
                isinstance(result, dict) and result.pop("run", None)
            self.assert_alike(in_page, native)

    def test_every_command_on_every_edition(self):
        self.open_file()
        self.assert_same("edition list")
        for name in EDITIONS:
            edition = f"--edition {name}"
            rule = "rules.pegs_needed" if name == "trouble" else "rules.start_cash"
            self.write("checks.json", {"format": 1, "checks": [
                {"simulate": {"games": 500}, "metric": "tie_rate", "within": [0, 1]}]})
            for part in (1, 2):
                self.lifesim(f"simulate {edition} --games 200 --shard {part}/2 --out part-{part}.json")
            self.lifesim(f"edition export {name} --to {name}.xlsx")
            for words in (
                ("simulate", edition, "--games 30k", "--detail"),
                ("simulate", edition, "--games 100", "--engine scalar"),
                ("compare", edition, "--a random", f"--set-b {rule}=3", "--games 1k"),
                ("tournament", edition, "--players 2", "--games 1k"),
                ("sweep", edition, f"--vary {rule}=1,2", "--games 500"),
                ("overview", edition, "--strategy random", f"--set {rule}=3", "--only seats,routes,length,spaces",
                 "--games 500"),
                ("audit", edition, "--strategy random", "--games 24"),
                ("tune", edition, f"--vary {rule}=1..5", "--games 100"),
                ("check", "checks.json", edition),
                ("replay", edition, "--game 3", "--chances", "--precision 15%"),
                ("play", edition, "--lineup you,random", "--pause"),
                ("report", "part-1.json"),
                ("merge", "part-1.json", "part-2.json"),
                ("edition show", f"{name}.xlsx"),
                ("edition validate", name),
                ("edition diff", name, f"{name}.xlsx"),
                ("strategy list", edition),
                ("strategy show", "random", edition),
                *([] if name == "chutes" else [("advise", edition, "--decision 0", "--games 500", "--game 1"),
                                               ("learn", edition, "--games 20k"),
                                               ("explain", "expert" if name in EDITIONS[:3] else "standard", edition,
                                                "--games 20k")]),
            ):
                self.assert_same(*words)
        self.assert_same("tune", "--strategy expert", "--games 500")

    def test_a_game_is_learned_alike(self):
        self.open_file()
        for name in EDITIONS[6:] if os.environ.get("LIFESIM_ALL_SEEDS") else ["pig"]:
            self.assert_same("simulate", f"--edition {name}", "--lineup learned,random", "--games 1k")
