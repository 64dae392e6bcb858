import csv
import os

from support import GAMES, SANITIZED, CommandTest, needs_speed, without_run


class Simulate(CommandTest):
    def test_results_do_not_depend_on_threads_or_engine(self):
        for game in GAMES:
            words = f"simulate --edition {game} --games {501 if SANITIZED else 20011} --seed 0"
            ways = ("--threads 1", "--threads 2", "--threads 7", "--engine scalar")
            self.assertEqual(len({without_run(self.result(f"{words} {way}")) for way in ways}), 1, game)

    @needs_speed
    def test_seven_threads_really_play(self):
        one, seven = (self.result("simulate --games 1M --threads", threads) for threads in (1, 7))
        self.assertEqual((one["run"]["threads_used"], seven["run"]["threads_used"]), (1, 7))
        self.assertEqual(without_run(one), without_run(seven))

    def test_threads_follow_affinity(self):
        one_core = {min(os.sched_getaffinity(0))}
        done = self.lifesim("simulate --games 10 --json", preexec_fn=lambda: os.sched_setaffinity(0, one_core))
        self.assertIn('"threads": 1,', done.stdout)

    def test_exactly_n_games_however_spelt(self):
        for word, games in (
            ("1", 1),
            ("17", 17),
            ("129", 129),
            ("2e3", 2000),
            ("2k", 2000),
            ("2_000", 2000),
            ("2,000", 2000),
            ("0.002M", 2000),
        ):
            self.assertEqual(self.results("simulate --games", word)["games"], games)

    def test_one_game_has_no_interval(self):
        score = self.results("simulate --games 1 --detail")["players"][0]["score"]
        self.assertEqual((score["se"], score["low"], score["high"]), (None, None, None))
        self.assertNotIn("nan", self.lifesim("simulate --games 1 --detail").stdout.lower())

    def test_a_sure_winner_keeps_an_interval(self):
        share = self.results("simulate --lineup college --games 100")["players"][0]["win_share"]
        self.assertEqual((share["value"], share["se"], share["high"]), (1, 0, 1))
        self.assertAlmostEqual(share["low"], 100 / 103.8415, places=5)

    def test_equal_players_are_level_unless_seats_are_fixed(self):
        words = "simulate --lineup college,college,college,college --games 24k --seating"
        for seating in ("balanced", "spin"):
            for player in self.results(words, seating)["players"]:
                self.assert_agrees(player["win_share"], 0.25)
        fixed = self.results(words, "fixed")
        for player, seat in zip(fixed["players"], fixed["seats"]):
            self.assertEqual(player["win_share"], seat["win_share"])

    def test_a_short_run_does_not_favour_the_seat_that_the_best_player_is_listed_in(self):
        words = "simulate --edition classic --lineup expert,random,random,random,random,random --games 120 --seed"
        shares = [self.results(words, seed)["seats"][0]["win_share"]["value"] for seed in range(20)]
        self.assertAlmostEqual(sum(shares) / 20, 0.168, delta=4.5 * (0.168 * 0.832 / 2400) ** 0.5)

    def test_the_athlete_is_paid_for_the_horse_racing_bill(self):
        space = next(row for row in self.edition("classic")["board"] if row["id"] == "135")
        self.assertEqual(space["career"], "athlete")

    def test_the_seed_counts_in_full(self):
        scores = {
            str(self.results("simulate --games 50 --seed", seed)["seats"]) for seed in (0, 1, 2**32, 2**64 - 1)
        }
        self.assertEqual(len(scores), 4)

    def test_changes_show_in_the_provenance(self):
        edition = self.result("simulate --games 1 --set rules.start_cash=600")["setup"]["edition"]
        self.assertEqual(edition["provenance"]["changes"], [{"path": "rules.start_cash", "from": 500, "to": 600}])

    def test_unfinished_games_are_shown_and_nobody_wins_them(self):
        words = "simulate --edition trouble --set rules.max_turns=5 --games 100"
        results = self.results(words)
        self.assertEqual(results["unfinished_rate"]["value"], 1)
        self.assertEqual([player["win_share"]["value"] for player in results["players"]], [0] * 4)
        self.assertRegex(self.lifesim(words).stdout, r"unfinished +100%")

    def test_precision_stops_by_the_seed_alone(self):
        one, three = (self.results("simulate --precision 1% --threads", threads) for threads in (1, 3))
        self.assertEqual(one, three)
        self.assertTrue(one["precision"]["reached"])
        for entry in one["players"] + one["seats"]:
            self.assertLessEqual(entry["win_share"]["high"] - entry["win_share"]["value"], 0.01)
        self.assertLess(one["games"], 1.2 * 1.96**2 * 0.28 * 0.72 / 0.01**2 + 720)

    def test_reaching_the_cap_first_is_said(self):
        self.assertIn("was not reached", self.lifesim("simulate --precision 0.001 --games 3000").stdout)

    def test_the_engine_says_why_it_is_scalar(self):
        for words in ("", "--detail", "--games-out g.csv --columns all", "--edition life-2013 --detail"):
            self.assertEqual(self.result(f"simulate --games 10 {words}")["run"]["engine"], "lanes")
        searching = "simulate --games 2 --lineup search:rollouts=1,career"
        run = self.result(searching)["run"]
        self.assertEqual(run["engine"], "scalar")
        self.assertIn("search", run["scalar_reason"])
        self.refused(f"{searching} --engine lanes", "search")

    def test_games_out_lists_every_game_in_order(self):
        results = self.results("simulate --lineup college,career --games 20001 --threads 3 --games-out games.csv")
        rows = list(csv.DictReader(self.read("games.csv").splitlines()))
        self.assertEqual(
            [(int(row["game"]), int(row["seat"])) for row in rows],
            [(game, seat) for game in range(20001) for seat in (1, 2)],
        )
        for player in results["players"]:
            own = [row for row in rows if row["strategy"] == player["strategy"]]
            for key in ("score", "win_share"):
                self.assertAlmostEqual(sum(float(row[key]) for row in own) / 20001, player[key]["value"])
            self.assertEqual(sorted(int(row["score"]) for row in own)[10000], player["score_quantiles"]["p50"]["value"])

    def test_detail_adds_up_and_changes_nothing(self):
        for game in GAMES:
            words = f"simulate --edition {game} --lineup random,expert,random --games 300"
            results = self.results(words, "--detail")
            detail = results.pop("detail")
            self.assertEqual(results, self.results(words))
            for index, player in enumerate(results["players"]):
                total = sum(source["players"][index]["total"] for source in detail["money"])
                self.assertEqual(total / 300, player["score"]["value"])
            for stage in detail["lead"]:
                self.assertAlmostEqual(sum(player["leads"]["value"] for player in stage["players"]), 1)

    def test_detail_counts_landings_and_options(self):
        results = self.results("simulate --lineup college,career --games 300 --detail")
        landings = {space["id"]: space["per_game"]["value"] for space in results["detail"]["landings"]}
        self.assertAlmostEqual(sum(landings.values()), results["moves"]["value"])
        self.assertEqual((landings["college-11"], landings["main-16"]), (1, 2))
        route = next(o for o in results["detail"]["options"] if (o["decision"], o["option"]) == ("college", "yes"))
        self.assertEqual([player["taken"]["value"] for player in route["players"]], [1, 0])
        pets = [card["held"]["value"] for card in results["detail"]["cards"] if card["deck"] == "pet"]
        self.assertAlmostEqual(sum(pets), 2)

    def test_exported_sheets_play_the_same_games(self):
        for game in GAMES:
            self.lifesim(f"edition export {game} --to {game}-sheets/")
            self.lifesim(f"edition export {game} --to {game}.json")
            runs = [
                self.result("simulate --games 200 --edition", name) for name in (game, f"{game}-sheets", f"{game}.json")
            ]
            self.assertEqual(len({(run["setup"]["edition"]["hash"], str(run["results"])) for run in runs}), 1)

    def test_export_keeps_edited_sheets(self):
        self.lifesim("edition export trouble --to mine")
        self.lifesim("edition export trouble --to mine")
        self.write("mine/board.csv", "my work")
        self.refused("edition export trouble --to mine", "board.csv", "your own changes")
        self.assertEqual(self.read("mine/board.csv"), "my work")
