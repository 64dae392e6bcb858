"""What users stored with a release must open whole in every later one. Never make these files afresh: add new ones."""

import json
import shutil

from support import ROOT, CommandTest

STORED = ROOT / "tests" / "stored"


class Stored(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)

    def stored(self, name):
        return json.loads(self.read(f"results/{name}.json"))

    def assert_keeps(self, old, new, path="results"):
        """Later releases may add keys and reword sentences, and nothing else."""
        if isinstance(old, (dict, list)):
            for key in old if isinstance(old, dict) else range(len(old)):
                self.assert_keeps(old[key], new[key], f"{path}.{key}")
        elif not path.endswith(("verdict", "caveat")):
            self.assertAlmostEqual(old, new, places=7, msg=path)

    def test_every_kind_of_result_reports(self):
        kinds = set()
        for path in (self.folder / "results").iterdir():
            kinds.add(self.result("report --out a.html --out a.md --out a.csv", path)["kind"])
        self.assertEqual(len(kinds), 10)

    def test_an_edition_a_strategy_and_a_checkpoint_give_the_stored_result(self):
        words = "simulate --edition edition.json --lineup strategy.json,career --games 5000"
        old = self.stored("simulate")
        for more in ("", "--checkpoint checkpoint.txt"):
            new = self.result(f"{words} {more}")
            self.assertEqual(new["setup"]["edition"]["hash"], old["setup"]["edition"]["hash"])
            self.assert_keeps(old["results"], new["results"])

    def test_shards_merge(self):
        self.assert_keeps(
            self.stored("simulate")["results"], self.results("merge results/shard-1.json results/shard-2.json")
        )

    def test_shards_of_the_other_studies_merge(self):
        for name in ("compare", "tournament", "sweep", "boards"):
            self.assert_keeps(self.stored(name)["results"], self.results(f"merge results/{name}.json"))

    def test_a_result_replays(self):
        self.assert_keeps(
            self.stored("replay")["results"]["seats"], self.results("replay results/simulate.json --game 3")["seats"]
        )

    def test_checks_pass(self):
        self.assertEqual(self.results("check checks.json")["passed"], 2)
