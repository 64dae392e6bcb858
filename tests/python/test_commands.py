"""The package against the program: the same options must give the same results, files and messages."""

import contextlib
import csv
import html
import inspect
import io
import json
import pickle
import re
import warnings
from pathlib import Path

import lifesim
import numpy
from support import CommandTest, without_run


class PackageTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.enterContext(contextlib.chdir(self.folder))

    def assert_refused(self, *parts):
        return self.assertRaisesRegex(lifesim.Error, ".*".join(map(re.escape, parts)))


class EveryCommand(PackageTest):
    def commands(self):
        listed = self.lifesim("--help").stdout.split("\n\n")[2]
        names = re.findall(r"^  (\w+(?: \w+)?)  ", listed.replace("validate ", "validate  "), re.MULTILINE)
        return [name for name in names if name != "workbench"]

    def test_each_is_a_function_with_the_options_of_its_help(self):
        self.assertIn("edition validate", self.commands())
        for command in self.commands():
            function = getattr(lifesim, command.replace(" ", "_"))
            summary, _, options = self.lifesim(f"{command} --help").stdout.split("\n\n")[:3]
            self.assertIn(summary, function.__doc__)
            parameters = inspect.signature(function).parameters.values()
            keywords = {it.name.rstrip("_").replace("_", "-") for it in parameters if it.kind == it.KEYWORD_ONLY}
            self.assertEqual(keywords - {"progress"}, set(re.findall(r"^  --(\S+)", options, re.MULTILINE)) - {"json"})

    def test_each_gives_the_results_of_the_program(self):
        self.lifesim("simulate --games 48 --shard 1/1 --out run.json")
        self.write("checks.json", {"format": 1, "checks": [
            {"simulate": {"games": 2000}, "metric": "seats.0.win_share", "within": [0.1, 0.5]}]})
        self.lifesim("edition export classic --to sheets")
        lifesim.edition_export("classic", to=Path("again"))
        self.assertEqual(*({it.name: it.read_bytes() for it in Path(to).iterdir()} for to in ("sheets", "again")))
        runs = {
            "simulate --edition classic --lineup expert,career --games 500 --detail --set rules.spinner=12": dict(
                edition="classic", lineup=["expert", "career"], games=5e2, detail=True, set={"rules.spinner": 12}),
            "compare --a college --set-b rules.start_cash=0 --games 99 --seed 18446744073709551615": dict(
                a="college", set_b=["rules.start_cash=0"], games=numpy.int32(99), seed=2**64 - 1),
            "tournament --strategies college,career --players 2,3 --games 96": dict(
                strategies=("college", "career"), players=range(2, 4), games="96"),
            "sweep --vary rules.start_cash=0,100 --vary players.0.raffle=yes,no --games 48": dict(
                vary={"rules.start_cash": numpy.array([0, 100]), "players.0.raffle": [True, False]}, games=48),
            "audit --games 8 --only seats,cards": dict(games=8, only=["seats", "cards"]),
            "tune --vary rules.start_cash=0..100 --games 8": dict(vary={"rules.start_cash": (0, 100)}, games=8),
            "learn --from college --games 4000": dict(from_="college", games=4000),
            "explain college --games 4000": dict(input="college", games=4000),
            "check checks.json": dict(input=Path("checks.json")),
            "advise --decision 0 --games 48": dict(decision=0, games=48),
            "replay run.json --game 3": dict(input="run.json", game=3),
            "overview --games 24 --only seats,length": dict(games=24, only=["seats", "length"]),
            "play --lineup you,college --answers 1,0": dict(lineup=["you", "college"], answers=[1, 0]),
            "report run.json": dict(input="run.json"),
            "merge run.json": dict(input=["run.json"]),
            "edition list": {},
            "edition show trouble --set rules.die=arrow|double": dict(
                input="trouble", set={"rules.die": ["arrow", "double"]}),
            "edition validate sheets": dict(input="sheets"),
            "edition diff classic sheets": dict(input=["classic", "sheets"]),
            "strategy list --edition classic": dict(edition="classic"),
            "strategy show college": dict(input="college"),
        }
        for command in sorted(set(self.commands()) - {"edition export", "bench"}):  # bench's results are timings
            with self.subTest(command):
                (line,) = [line for line in runs if line.startswith(command)]
                expected, options = self.result(line), runs[line]
                result = getattr(lifesim, command.replace(" ", "_"))(options.pop("input", None), **options)
                if "run" in expected:
                    self.assertEqual(without_run(result.json), without_run(expected))
                else:
                    self.assertEqual(result.json, expected)
                self.assertIn("<iframe", result._repr_html_())

    def test_bad_input_has_the_message_of_the_program(self):
        for words, options in {
            "--lineup colege": dict(lineup=["colege"]),
            "--gmes 5": dict(gmes=5),
            "--games -1": dict(games=-1),
            "--games 2.5": dict(games=2.5),
            "--edition none.json": dict(edition=Path("none.json")),
            "--set rules.spinner=0 --set rules.x=1": dict(set={"rules.spinner": 0, "rules.x": 1}),
            "--out no/run.json": dict(out="no/run.json"),
        }.items():
            with self.subTest(words), self.assertRaises(lifesim.Error) as caught:
                lifesim.simulate(**options)
            self.assertEqual(f"lifesim: {caught.exception}\n", self.lifesim(f"simulate {words}", status=2).stderr)

    def test_what_no_command_line_could_say_is_refused(self):
        for options, message in [
            (dict(games=[1, 000]), "games: it takes one value"),
            (dict(seed=[1, 234]), "seed: it takes one value"),
            (dict(detail="no"), "Give True or False"),
            (dict(lineup={"college", "career"}), "a set has no order"),
            (dict(lineup=["college", None]), "lineup 1: it cannot be a NoneType"),
            (dict(out="a\0.json"), "NUL"),
            (dict(edition={"extends": object()}), "<edition>: JSON cannot hold"),
        ]:
            with self.subTest(message), self.assert_refused(message):
                lifesim.simulate(**options)

    def test_a_warning_points_at_the_caller(self):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            lifesim.simulate(games=24, shard="1/2", set=["rules.start_cash=1", "rules.start_cash=2"])
        self.assertEqual([(it.filename, "start_cash" in str(it.message)) for it in caught], [(__file__, True)])


class Dicts(PackageTest):
    def test_a_dict_plays_as_its_file_does(self):
        edition = {"format": 1, "name": "rich", "extends": "classic", "set": {"rules.start_cash": 90000}}
        self.write("base.json", {"format": 1, "game": "classic", "extends": "career", "decide": {"college": "yes"}})
        strategy = {"name": "college", "extends": "base.json", "decide": {"stock": "no"}}
        self.write("rich.json", edition)
        self.write("mine.json", {"format": 1, "game": "classic", **strategy})
        expected = self.results("simulate --edition rich.json --lineup mine.json,college --games 200")
        expected["players"][0]["strategy"] = "college"
        result = lifesim.simulate(edition=edition, lineup=[strategy, "college"], games=200)
        self.assertEqual(result.json["results"], expected)
        self.assertEqual(result.json["setup"]["edition"]["name"], "rich")

    def test_a_shown_edition_can_be_edited_and_played(self):
        edition = lifesim.edition_show("trouble").json
        self.assertEqual(lifesim.simulate(edition=edition, games=48).json["results"],
                         self.results("simulate --edition trouble --games 48"))
        edition["rules"]["max_players"] = 0
        with self.assert_refused("<edition>", "max_players"):
            lifesim.simulate(edition=edition)

    def test_results_and_checks_need_no_file(self):
        parts = [lifesim.simulate(games=96, shard=f"{part}/2") for part in (1, 2)]
        whole = lifesim.merge(*parts)
        self.assertEqual(whole.json["results"], self.results("simulate --games 96"))
        self.assertEqual(lifesim.replay(whole, game=5).json["results"], self.results("replay --game 5"))
        check = {"simulate": {"games": 2000}, "metric": "seats.0.win_share", "within": [0.9, 1]}
        self.assertEqual((lifesim.check({"checks": [check]}).status, whole.status), (1, 0))

    def test_what_is_tuned_from_a_dict_stands_alone(self):
        lifesim.tune(edition={"extends": "classic", "set": {"rules.spinner": 12}}, vary="rules.start_cash=0..100",
                     games=8, to="tuned.json")
        self.assertEqual(self.edition("tuned.json")["rules"]["spinner"], 12)


class Results(PackageTest):
    def setUp(self):
        super().setUp()
        lineup = [{"name": '=<b>"NA"'}, {"name": "NA"}]
        self.played = lifesim.simulate(lineup=lineup, games=200, out=["a.csv", "a.html"])

    def test_at_gives_an_estimate(self):
        expected = self.played.json["results"]["players"][0]["win_share"]
        self.assertEqual(self.played.at("players.0.win_share")._asdict(), expected)
        with self.assert_refused("players.7.win_share"):
            self.played.at("players.7.win_share")
        with self.assert_refused("matches several"):
            self.played.at("players.*.win_share")

    def test_the_frame_has_the_rows_of_the_csv_and_the_names_as_written(self):
        frame = self.played.to_pandas()
        rows = list(csv.DictReader(io.StringIO(self.read("a.csv"))))
        self.assertEqual((list(frame.columns), list(frame.path)), (list(rows[0]), [row["path"] for row in rows]))
        shares = frame.set_index("path").loc[["results.players.0.win_share", "results.players.1.win_share"]]
        self.assertEqual(list(shares.high), [self.played.at(path).high for path in shares.index])
        self.assertEqual([item.split()[-1] for item in shares.item], ['=<b>"NA"', "NA"])
        self.assertFalse(frame.partial.any())

    def test_it_is_saved_printed_and_shown_as_the_program_does(self):
        for name in ("b.json", "b.html", "b.csv"):
            self.played.save(Path(name))
        self.assertEqual((self.read("b.html"), self.read("b.csv")), (self.read("a.html"), self.read("a.csv")))
        self.assertEqual(f"{self.played}\n", self.lifesim("report b.json").stdout)
        (shown,) = re.findall('srcdoc="([^"]*)"', self.played._repr_html_())
        self.assertEqual(html.unescape(shown), self.read("a.html"))
        self.assertEqual(pickle.loads(pickle.dumps(self.played)).json, json.loads(self.read("b.json")))
        with self.assert_refused("names no format"):
            self.played.save("b.txt")
