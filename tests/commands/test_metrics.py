"""One path names one estimate in check, sweep, tune and compare."""

import json
import re

from support import ROOT, CommandTest, needs_speed

PATHS = (
    "cards.house.spread",
    "cards.career.doctor.gain",
    "routes.difference",
    "forks.84.92.gain",
    "decisions.salary.gain",
    "skill.gain",
    "halfway_leader_wins",
    "turns_per_player",
    "turns_quantiles.p95",
    "detail.lead.12.leader_wins",
    "seats.1.win_share",
)


class Vocabulary(CommandTest):
    def checks(self, *checks):
        return self.write("checks.json", {"format": 1, "checks": checks})

    def measured(self, metric, more="", command="simulate", **options):
        """A range of no width is never passed, so the status is that of a failed or an undecided check."""
        check = {command: {"games": 48, **options}, "metric": metric, "within": [0.123, 0.123]}
        run = self.start(f"check --json {more}", self.checks(check))
        output, errors = run.communicate()
        self.assertIn(run.returncode, (1, 3), errors)
        return {value["path"]: value["estimate"] for value in json.loads(output)["results"]["checks"][0]["values"]}

    def test_every_command_gives_one_value_for_a_path(self):
        base = "--edition classic --games 48"
        other = {"set-b": "rules.spinner=12"}
        compared = self.results(f"compare {base} --set-b rules.spinner=12", *(f"--metric={path}" for path in PATHS))
        for path, row in zip(PATHS, compared["metrics"], strict=True):
            with self.subTest(path):
                points = self.results(f"sweep {base} --vary rules.spinner=10,12 --metric {path}")["points"]
                self.assertEqual([point["metric"] for point in points], [row["a"], row["b"]])
                self.assertEqual(self.measured(path, "--edition classic")[path]["value"], row["a"]["value"])
                gap = self.measured(f"difference.{path}", "--edition classic", "compare", **other)
                if not path.startswith("seats"):  # compare has its own difference.seats, which follows A and B
                    self.assertAlmostEqual(gap[f"difference.{path}"]["value"], row["a"]["value"] - row["b"]["value"])

    @needs_speed
    def test_tune_takes_the_audits_metrics(self):
        words = "tune --edition classic --vary rules.house_resale_percent=0..100 --metric cards.house.spread"
        tuned = self.results(words, "--games", 720, "--lineup", "college,college,college,college")["values"][0]["to"]
        self.assertGreater(tuned, 70)  # at 100, a house costs only interest

    def test_a_spread_is_the_range_of_the_gains(self):
        found = self.measured("cards.career.*.gain", edition="classic")
        gains = [estimate["value"] for estimate in found.values()]
        self.assertEqual(len(gains), 9)
        spread = self.measured("cards.career.spread", edition="classic")["cards.career.spread"]
        self.assertAlmostEqual(spread["value"], max(gains) - min(gains))

    def test_turns_are_counted_until_a_player_retires(self):
        """With a spinner of 1, college takes five turns to retire and career two."""
        edition = self.edition("classic")
        edition["rules"] |= {"spinner": 1, "stocks": 0, "occupied": "share"}
        edition["board"] = [
            {"id": "college", "kind": "start_college"},
            *({"id": name, "kind": "plain", "next": [then]} for name, then in zip("abc", "bcd")),
            {"id": "career", "kind": "start_career"},
            {"id": "d", "kind": "plain"},
            {"id": "end", "kind": "retire"},
        ]
        found = self.measured("turns_per_player", edition=self.write("walk.json", edition), lineup="college,career")
        self.assertEqual(found["turns_per_player"]["value"], 3.5)

    def test_the_players_can_be_swept(self):
        points = self.results("sweep --lineup college,career --vary players=2..4 --games 48")["points"]
        for point, lineup in zip(points, ("college,career", "college,career,college", "college,career,college,career")):
            alone = self.results(f"simulate --lineup {lineup} --games 48")
            self.assertEqual(point["metric"], alone["players"][0]["win_share"])
        self.assertIn("at most 4", self.lifesim("sweep --vary players=2..6 --games 48").stderr)
        self.refused("sweep --vary players=2,6", "limit")
        self.refused("sweep --vary players=2..4 --metric seats.3.win_share", "matches no")

    def test_an_edition_serves_only_the_checks_that_name_none(self):
        check = {"metric": "turns", "within": [0, 1e6]}
        own = {**check, "simulate": {"edition": "trouble", "games": 48}}
        setup = self.result("check --edition classic", self.checks({**check, "simulate": {"games": 48}}, own))["setup"]
        self.assertEqual([entry["edition"]["name"] for entry in setup["checks"]], ["classic", "trouble"])
        self.refused("check --edition classic " + self.checks(own), "--edition")

    def test_a_check_says_when_the_audits_players_play(self):
        for given, is_said in (({}, True), ({"lineup": "expert,expert"}, False)):
            check = {"simulate": {"games": 1440, **given}, "metric": "routes.difference", "within": [-0.9, 0.9]}
            self.write("c.json", {"format": 1, "checks": [check]})
            self.assertEqual("learned" in " ".join(self.lifesim("check c.json").stdout.split()), is_said)

    def test_shards_keep_their_metrics(self):
        for words in ("compare --set-b rules.spinner=12", "sweep --vary players=2,3"):
            words += " --edition classic --games 96 --metric cards.house.spread"
            for part in (1, 2):
                self.lifesim(f"{words} --shard {part}/2 --out {part}.json")
            self.assertEqual(self.results("merge 1.json 2.json"), self.results(words))

    def test_a_wrong_path_gets_the_nearest(self):
        for words in ("sweep --vary players=2,3", "tune --vary rules.spinner=9..12", "compare --a college --b career"):
            self.refused(f"{words} --edition classic --metric cards.houses.spread", "cards.house.spread")
        self.refused("sweep --vary players=2,3 --metric cards.salary.spread", "in the edition 'spongebob'")
        self.refused("sweep --edition trouble --vary players=2,3 --metric routes.difference", "no routes")
        self.refused("compare --a college --b career --metric turns --precision 1%", "--games")

    def test_the_help_and_the_manual_list_the_same_metrics(self):
        page = (ROOT / "docs" / "metrics.md").read_text()
        for command in ("check", "sweep", "tune", "compare"):
            listed = self.lifesim(f"{command} --help").stdout.split("\nMetrics")[1].split("\nExamples")[0]
            paths = re.findall(r"^  ([\w.]+)", listed, re.MULTILINE)
            self.assertIn("cards.DECK.spread", paths)
            for path in paths:
                self.assertIn(f"`{path}`", page)

    def test_an_undecided_check_is_not_recorded(self):
        check = {"simulate": {"games": 1440}, "metric": "players.0.win_share"}
        file = self.checks(
            {**check, "tolerance": 0.2}, {**check, "tolerance": 0.001}, {**check, "tolerance": 0.001, "baseline": 0.9}
        )
        self.lifesim("check --record new.json", file, status=3)
        decided, blank, kept = json.loads(self.read("new.json"))["checks"]
        self.assertAlmostEqual(decided["baseline"], 0.25, delta=0.08)
        self.assertNotIn("baseline", blank)
        self.assertEqual(kept["baseline"], 0.9)
