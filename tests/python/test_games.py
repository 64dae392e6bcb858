"""lifesim.games() against the program's CSV, and the worked example."""

import os
import re
import subprocess
import sys
import warnings

import lifesim
import pandas
from support import ROOT
from test_commands import PackageTest

EDITIONS = ("spongebob", "classic", "trouble", "life-1977", "life-2013")


class Games(PackageTest):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "Stand-in")

    def assert_is_csv(self, frame, words):
        self.lifesim(f"{words} --games-out games.csv")
        labelled = list(frame.select_dtypes("category"))
        expected = pandas.read_csv("games.csv", dtype=dict.fromkeys(labelled, str), float_precision="round_trip",
                                   keep_default_na=False, na_values=[""])
        as_text = frame.astype(dict.fromkeys(labelled, object))
        pandas.testing.assert_frame_equal(as_text, expected, check_dtype=False, check_exact=True)

    def test_every_edition_gives_the_rows_of_the_csv(self):
        for edition in EDITIONS:
            with self.subTest(edition):
                frame = lifesim.games(edition=edition, games=2500, columns="all", threads=3)
                self.assert_is_csv(frame, f"simulate --edition {edition} --games 2500 --columns all --threads 1")

    def test_compare_and_sweep_give_theirs(self):
        self.assert_is_csv(lifesim.games("compare", a="college", b="career", games=50, columns=["route", "money"]),
                           "compare --a college --b career --games 50 --columns route,money")
        frame = lifesim.games("sweep", vary={"rules.start_cash": [0, 100]}, lineup="career", games=50, columns="margin")
        self.assert_is_csv(frame, "sweep --vary rules.start_cash=0,100 --lineup career --games 50 --columns margin")
        self.assertTrue(frame.margin.isna().all())  # a player alone has no rival

    def test_columns_have_types_and_text_is_as_written(self):
        names = ["=1+1", "NA", 'é,"']
        frame = lifesim.games(edition="classic", lineup=[{"name": name} for name in names], games=6, columns="first")
        self.assertEqual(list(frame.strategy.cat.categories), names)
        self.assertEqual(" ".join(frame.dtypes.astype(str)[:6]), "int64 int32 category int64 float64 category")
        frame.loc[0, "score"] = 7  # the frame is the caller's to change
        self.assertEqual(frame.score[0], 7)

    def test_a_deck_may_have_more_cards_than_a_byte_can_number(self):
        edition = lifesim.edition_show("classic").json
        card = edition["decks"]["salary"][0]
        edition["decks"]["salary"] = [{**card, "id": f"s{number}"} for number in range(200)]
        frame = lifesim.games(edition=edition, games=2000, columns="first.salary")
        self.assertEqual(frame["first.salary"].nunique(), 200)
        self.write("many.json", edition)
        self.assert_is_csv(frame, "simulate --edition many.json --games 2000 --columns first.salary")

    def test_a_run_that_stops_at_a_precision_has_the_games_that_it_played(self):
        frame = lifesim.games(lineup=["college", "career"], precision=0.02, games=10**12, out="run.json")
        result = lifesim.report("run.json")
        self.assertEqual(len(frame), 2 * result.json["results"]["games"])
        wins = frame.win_share[frame.strategy == "college"]
        self.assertAlmostEqual(wins.mean(), result.at("players.0.win_share").value)

    def test_a_rule_may_be_a_function(self):
        frames = [lifesim.games(lineup=[{"name": "mine", "decide": {"raffle": rule}}], games=50, columns="all")
                  for rule in ("cash > 500", lambda facts: facts["cash"] > 500)]
        pandas.testing.assert_frame_equal(*frames)

    def test_stand_ins_are_called_so(self):
        with self.assertWarnsRegex(UserWarning, "Stand-in board and cards"):
            lifesim.games(edition="spongebob", games=24)
        warnings.simplefilter("error")
        lifesim.games(edition="classic", games=24)

    def test_a_label_may_be_any_bytes(self):
        name = os.fsdecode(b"caf\xe9.json")
        (self.folder / name).write_text('{"format": 1, "game": "classic", "extends": "career"}')
        frame = lifesim.games(edition="classic", lineup=[name, "college"], games=2)
        self.assertEqual(set(frame.strategy), {r"caf\xe9.json", "college"})

    def test_mistakes_are_named(self):
        for mistake, *parts in [
            (lambda: lifesim.games(edition="classic", columns="first.salry"), "'first.salary'"),
            (lambda: lifesim.games("classic"), "'classic' is not a command", "simulate"),
            (lambda: lifesim.games(games=10**12), "the table needs", "games_out"),
            (lambda: lifesim.games(games_out="games.csv"), "games-out"),
        ]:
            with self.subTest(parts), self.assert_refused(*parts):
                mistake()


class Example(PackageTest):
    def test_it_finds_that_salary_matters_more_than_seat_and_draws_it(self):
        done = subprocess.run([sys.executable, "-B", ROOT / "examples/what_wins.py", "plot.png", "20k"],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        explained = {name: float(share) for name, share in re.findall(r"(.*?) +([\d.]+)% ±\d", done.stdout)}
        # By classic's audit the seats are even, and the lowest of the nine salaries wins 4% of games, not 25%.
        # Among the career players alone, who draw it blind, that card explains (0.21² / 18) / (0.25 × 0.75) = 1.3%.
        self.assertGreater(explained["First salary card"], 1)
        self.assertLess(explained["Seat"], 0.1)
        self.assertEqual((self.folder / "plot.png").read_bytes()[:4], b"\x89PNG")
