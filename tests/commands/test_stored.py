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
        """Later releases may add keys and reword sentences. Release 1's p-values were too small in tiny tournaments."""
        if isinstance(old, (dict, list)):
            for key in old if isinstance(old, dict) else range(len(old)):
                self.assert_keeps(old[key], new[key], f"{path}.{key}")
        elif not path.endswith(("verdict", "caveat", "p_adjusted")):
            self.assertAlmostEqual(old, new, places=7, msg=path)

    def test_every_kind_of_result_reports(self):
        kinds = set()
        for path in (self.folder / "results").iterdir():
            kinds.add(self.result("report --out a.html --out a.md --out a.csv", path)["kind"])
        self.assertEqual(len(kinds), 10)

    def test_a_result_with_a_section_renamed_is_refused(self):
        audit = self.result("audit --games 480 --strategy expert --vary rules.start_cash=0")
        self.assertIn("boards", audit["results"])
        detailed = self.result("simulate --detail --precision 5%")
        for result in (self.stored("audit"), audit, detailed):
            newer = {"players", "lead", "described", "file"} if result is audit else set()  # than some stored audits
            for key in result["results"].keys() - {"games"} - newer:
                renamed = {name + "_" * (name == key): value for name, value in result["results"].items()}
                (self.folder / "renamed.json").write_text(json.dumps({**result, "results": renamed}))
                with self.subTest(key):
                    self.refused("report renamed.json", "damaged")

    def test_workbooks_keep_their_hash(self):
        for name in ("exported.xlsx", "lived-in.xlsx", "lived-in.ods"):
            self.assertEqual(self.result("edition validate", f"workbooks/{name}")["hash"], "039671e500bbefdb")

    def test_an_edition_a_strategy_and_a_checkpoint_give_the_stored_result(self):
        words = "simulate --edition edition.json --lineup strategy.json,career --games 5000"
        old = self.stored("simulate")
        for more in ("", "--checkpoint checkpoint.txt"):
            new = self.result(f"{words} {more}")
            self.assertEqual(new["setup"]["edition"]["hash"], old["setup"]["edition"]["hash"])
            self.assert_keeps(old["results"], new["results"])

    def test_checkpoints_of_detail_hold_what_their_games_give_now(self):
        paths = sorted((self.folder / "detail").iterdir())
        self.assertEqual(len(paths), 4)
        for path in paths:
            words = f"simulate --edition {path.stem} --lineup random,random --games 60 --detail"
            stored = self.result(words, "--checkpoint", path)
            self.assertEqual(stored["run"]["games_per_second"], 0)
            self.assertEqual(stored["results"], without_what_ran(self.results(words)))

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


OLD_BOARD = "--set board.135.career=salesperson"
SIMULATE = "simulate --edition classic --lineup expert,random,career,college --seed 2"


def without_what_ran(results):
    """The stored runs did not count it."""
    results.get("detail", {}).pop("rules", None)
    return results


def values_of(result):
    """Each estimate's value, which the games alone decide."""
    if isinstance(result, list):
        return {(index, *path): value for index, item in enumerate(result) for path, value in values_of(item).items()}
    if not isinstance(result, dict):
        return {}
    if "value" in result:
        return {(): result["value"]}
    return {(key, *path): value for key, item in result.items() for path, value in values_of(item).items()}


class FirstGamesVersion(CommandTest):
    """Runs of three or four players, which balanced seating then put in other orders, some on classic's old board."""

    def setUp(self):
        super().setUp()
        shutil.copytree(STORED / "release-1", self.folder, dirs_exist_ok=True)

    def stored(self, name):
        return json.loads(self.read(f"{name}.json"))

    def words_of(self, name):
        old = self.stored(name)
        words = old["run"]["command"].removeprefix("lifesim ").split(" --out ")[0]
        return f"{words} {OLD_BOARD}" if old["setup"]["edition"]["name"] == "classic" else words

    def assert_same_games(self, name, results):
        old, new = values_of(self.stored(name)["results"]), values_of(results)
        self.assertGreater(len(old), 3)
        self.assertEqual(old, {path: new[path] for path in old})

    def test_results_replay(self):
        for name, games in self.stored("replays").items():
            for game, seats in games.items():
                self.assertEqual(self.results(f"replay {name}.json --game {game}")["seats"], seats, (name, game))

    def test_shards_merge(self):
        for name in ("compare", "tournament", "sweep", "boards", "spin"):
            self.assert_same_games(name, self.results(f"merge {name}.json"))
        self.assert_same_games("simulate", self.results("merge simulate-part-2.json simulate-part-1.json"))

    def test_a_shard_of_today_does_not_complete_them(self):
        self.refused("merge simulate-part-1.json", "run every part afresh")
        self.lifesim(f"{SIMULATE} --games 100 --shard 2/2 --out new.json {OLD_BOARD}")
        self.refused("merge simulate-part-1.json new.json", "games_version")

    def test_finished_checkpoints_open(self):
        for name in ("simulate", "compare", "tournament", "sweep", "boards", "spin"):
            result = self.result(self.words_of(name))
            self.assertEqual(result["run"]["games_per_second"], 0)
            self.assert_same_games(name, result["results"])

    def test_stopped_checkpoints_resume_and_are_saved_as_what_they_are(self):
        for name in ("stopped-simulate", "stopped-tournament") * 2:
            result = self.result(self.words_of(name), "--checkpoint", f"{name}.txt")
            self.assert_same_games(name, result["results"])
            self.assertEqual((result["setup"]["seating"], result["setup"]["games_version"]), ("balanced", 1))

    def test_a_finished_checkpoint_carries_on_to_more_games(self):
        words = f"{SIMULATE} --games 240 --checkpoint simulate.txt"
        self.refused(words, "another setup")
        self.assert_same_games("simulate-longer", self.results(f"{words} {OLD_BOARD}"))

    def test_a_page_of_old_games_has_their_cautions(self):
        self.lifesim("report simulate.json --out page.md")
        self.assertIn("can bias the figures", self.read("page.md"))
        self.assertIn("Made by lifesim 1.0.0", self.lifesim("report sweep.json").stdout)

    def test_biased_seating_is_warned_of(self):
        self.assertIn("multiple of 24", self.lifesim("report simulate.json").stderr)
        self.assertEqual(self.lifesim("report simulate-longer.json").stderr, "")

    def test_a_seed_gives_the_games_that_it_gave_unless_seating_is_balanced(self):
        self.assert_same_games("spin", self.results("simulate --edition trouble --seating spin --games 100 --seed 2"))


class OwnRules(CommandTest):
    def test_stored_editions_with_own_rules_give_the_games_that_they_gave(self):
        paths = sorted((STORED / "own-rules").glob("result-*.json"))
        self.assertEqual(len(paths), 4)
        for path in paths:
            stored = json.loads(path.read_text())
            edition = self.write("edition.json", stored["setup"]["edition"]["content"])
            again = self.result("simulate --lineup random,random,random --games 120 --edition", edition)
            self.assertEqual(again["setup"]["edition"]["hash"], stored["setup"]["edition"]["hash"])
            for seat, old in zip(again["results"]["seats"], stored["results"]["seats"], strict=True):
                self.assertEqual(seat["score"]["value"], old["score"]["value"], path.name)
            longest = stored["results"]["notable_games"]["longest"]
            self.assertEqual(self.results("replay --game longest", path)["turns"], longest["turns"])


class BeforeCorrections(CommandTest):
    """Files from before misleading rules were refused, and decimals, discards and bankrupts were corrected."""

    CORRECTED = {"decimals": "decimals", "discards": "discards", "life-1977": "bankrupt", "rate-sweep": "decimals"}

    def setUp(self):
        super().setUp()
        shutil.copytree(STORED / "release-2", self.folder, dirs_exist_ok=True)

    def stored(self, name):
        return json.loads(self.read(f"results/{name}.json"))

    def words_of(self, name):
        return self.stored(name)["run"]["command"].removeprefix("lifesim ").split(" --out ")[0].replace("'", "")

    def test_every_result_reports_and_only_the_corrected_say_so(self):
        for path in (self.folder / "results").iterdir():
            with self.subTest(path.name):
                self.assertEqual(self.result("report --out a.html --out a.md", path), self.stored(path.stem))
                self.assertEqual("were corrected" in self.read("a.md"), path.stem.startswith(tuple(self.CORRECTED)))

    def test_untouched_runs_resume_and_play_again_as_they_were(self):
        for name in ("simulate", "compare", "tournament", "sweep", "life-2013"):
            old = self.stored(name)
            resumed = self.result(self.words_of(name))
            self.assertEqual(resumed["run"]["games_per_second"], 0)
            for results in (resumed["results"], self.results(self.words_of(name).split(" --checkpoint")[0])):
                self.assertEqual(values_of(without_what_ran(results)), values_of(old["results"]), name)

    def test_an_untouched_shard_merges_with_one_of_today(self):
        self.lifesim(self.words_of("part-2") + " --out new.json")
        whole = values_of(self.stored("life-2013")["results"])
        for second in ("new.json", "results/part-2.json"):
            self.assertEqual(values_of(self.results("merge results/part-1.json", second)), whole)

    def test_what_is_now_refused_still_replays(self):
        for name, cause in (("refused-edition", "10000"), ("refused-strategy", "always true")):
            self.refused(self.words_of(name), cause)
            best = self.stored(name)["results"]["notable_games"]["highest_score"]
            seats = self.results(f"replay results/{name}.json --game highest_score")["seats"]
            self.assertEqual(max(seat["score"] for seat in seats), best["score"])

    def test_corrected_rules_are_never_mixed(self):
        for name, rule in self.CORRECTED.items():
            self.refused(self.words_of(name), "were corrected", rule)
        self.assertIn("follows today's rules", self.lifesim("replay results/decimals.json").stdout)
        self.assertNotIn("today's rules", self.lifesim("replay results/life-2013.json").stdout)

        first, second = "results/decimals-part-1.json", "results/decimals-part-2.json"
        self.assertEqual(self.results("merge", first, second), self.stored("decimals")["results"])
        self.assertIn("were corrected", self.lifesim("merge", first, second).stdout)
        self.refused(f"merge {first}", "run every part afresh")
        self.lifesim(self.words_of("decimals-part-2") + " --out new.json")
        self.refused(f"merge {first} new.json", "were corrected")
        self.refused(f"merge new.json {first}", "were corrected")

    def test_todays_runs_of_a_corrected_rule_resume_merge_and_replay(self):
        for name in self.CORRECTED:
            words = self.words_of(name).split(" --checkpoint")[0]
            whole = self.results(f"{words} --checkpoint today-{name}.txt")
            self.assertEqual(self.result(f"{words} --checkpoint today-{name}.txt")["run"]["games_per_second"], 0)
            for part in (1, 2):
                self.lifesim(f"{words} --shard {part}/2 --out {part}.json")
            self.assertEqual(self.results("merge 1.json 2.json"), whole)
            self.assertNotIn("corrected", self.lifesim("replay 1.json").stdout + self.lifesim("report 1.json").stdout)
