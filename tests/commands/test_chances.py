"""Who is ahead: advise with no decision due, and replay --chances."""

from support import SANITIZED, CommandTest, needs_speed

EDITIONS = ("spongebob", "classic", "trouble", "life-1977", "life-2013")
WORKER = {"space": "40", "cash": 75000, "career": "athlete", "salary": "salary-60k", "house": "tudor"}
RIVAL = {"space": "39", "cash": 15000, "career": "artist", "salary": "salary-80k", "house": "log-cabin"}
TABLES = {
    "classic": [WORKER, RIVAL],
    "spongebob": [{"space": "college-2", "cash": 500}, {}],
    "trouble": [{"cars": ["green-5", "blue-2", "start"]}, {"cars": ["blue-6", "home", "red-3"]}],
    "life-1977": [{"space": "3", "cash": 9000}, {"space": "5", "cash": 9000}],
    "life-2013": [{"space": "31", "cash": 450000, "cards": {"careers": ["chef"]}}, {}],
}


def shares(estimates):
    return [estimate["value"] for estimate in estimates]


class Chances(CommandTest):
    def race(self, **more):
        """The first pawn to land on the pot takes it. Each spin is 1 or 2."""
        board = [
            {"id": "go", "kind": "start"},
            {"id": "a", "kind": "plain"},
            {"id": "b", "kind": "plain"},
            {"id": "pot", "kind": "plain", "effect": "collect pot; pot = 0"},
            {"id": "end", "kind": "retire"},
        ]
        rules = {"max_players": 2, "spinner": 2, "start_cash": 0}
        edition = {"format": 1, "game": "track", "name": "race", "rules": rules, "shared": {"pot": 9}, "board": board}
        return self.write("race.json", {**edition, **more})

    def position(self, edition, players, to_move=1, **more):
        return self.write("p.json", {"format": 1, "edition": edition, "to_move": to_move, "players": players, **more})

    def test_the_player_to_move_has_the_chance_that_arithmetic_gives(self):
        # The mover takes the pot 1 time in 2, the rival 1 in 4, and otherwise they tie.
        for to_move in (1, 2):
            results = self.results(
                "advise --games 4000", self.position(self.race(), [{"space": "b", "cash": 0}] * 2, to_move)
            )
            self.assert_agrees(results["players"][to_move - 1]["win_share"], 1 / 2 + 1 / 8)
            self.assertEqual((results["leader"], results["clear"]), (to_move, True))

    def test_a_blank_table_has_each_card_once(self):
        edition = self.race(
            on={"start": "for c in all d { keep c }; collect 1000 * d.held + 100 * d.left"},
            decks={"d": [{"id": "a", "count": 3}]},
        )
        for engine in ("scalar", "lanes"):
            results = self.results(f"advise --games 99 --engine {engine}", self.position(edition, [{}, {}]))
            first, second = (player["score"]["value"] for player in results["players"])
            self.assertAlmostEqual(first - second, 3000, delta=100)  # the pot is all else

    def test_a_blank_table_is_a_new_game_and_a_retired_one_is_counted(self):
        edition = self.race(on={"start": "if seat == 2 { collect 100 }"})
        self.assertIn("Seat 2 is ahead", self.lifesim("advise --games 99", self.position(edition, [{}, {}])).stdout)
        players = [
            {"space": "main-95", "cash": 0, "career": "cashier", "pet": "snail", "home": "rock"},
            {"space": "main-95", "cash": 90000, "career": "fry-cook", "pet": "wormy", "home": "cave"},
        ]
        results = self.results("advise --games 99", self.position("spongebob", players))
        self.assertEqual([player["win_share"]["value"] for player in results["players"]], [0, 1])
        self.assertEqual({player["score"]["se"] for player in results["players"]}, {0})

    def test_every_engine_gives_the_same_chances(self):
        lottery = {"format": 1, "extends": "classic", "set": {"board.45.effect": "collect 1000 * spin()"}}
        for edition, players in {**TABLES, self.write("lottery.json", lottery): TABLES["classic"]}.items():
            with self.subTest(edition):
                words = f"advise {self.position(edition, players, 2)} --games 60"
                results = self.results(words)
                self.assertEqual(results, self.results(words, "--engine", "scalar"))
                self.assertAlmostEqual(sum(player["win_share"]["value"] for player in results["players"]), 1)

    def test_impossible_positions_are_refused(self):
        for players, more, *parts in (
            ([WORKER, RIVAL], {"offer": ["doctor"]}, "offer", "'decision'"),
            ([{**WORKER, "space": "36"}, RIVAL], {}, "players[0].space", "stop"),
            ([WORKER, {**RIVAL, "space": "40"}], {}, "share a space"),
            ([{**WORKER, "counters": {"a": 1}, "counters.a": 2}], {}, "players[0]", "twice"),
        ):
            self.refused("advise " + self.position("classic", players, **more), *parts)

    @needs_speed
    def test_a_position_of_very_many_keys_is_refused(self):
        many = {f"c{number}": 1 for number in range(100_000)}
        self.refused("advise " + self.position("classic", [WORKER], shared=many), "shared.c0")

    def test_taking_the_pot_is_the_turning_point(self):
        taken = 0
        for game in range(6):
            words = f"replay --edition {self.race()} --seating fixed --game {game} --chances --precision 3%"
            results = self.results(words)
            turn = next((e["turn"] for e in results["events"] if e.get("amount") == 9), None)
            if turn is None or max(shares(results["chances"][turn - 1]["win_shares"])) > 0.85:
                continue
            taken += 1
            self.assertEqual(results["turning_points"][-1]["turn"], turn)
            self.assertEqual(results["turning_points"][-1]["after"]["value"], 1)
            self.assertRegex(self.lifesim(words).stdout, f"Turn {turn}: Seat .'s chance rises")
        self.assertGreater(taken, 1)

    def test_chances_run_from_the_start_to_the_result_and_leave_the_game_alone(self):
        for edition in EDITIONS[:2] if SANITIZED else EDITIONS:
            with self.subTest(edition):
                words = f"replay --edition {edition} --lineup random,random --game 5"
                results = self.results(words, "--chances", "--precision", "18%")
                self.assertEqual(results, self.results(words, "--chances", "--precision=18%", "--engine=scalar"))
                chances = results.pop("chances")
                del results["turning_points"]
                self.assertEqual(results, self.results(words))
                self.assertEqual((chances[0]["turn"], chances[-1]["turn"]), (0, results["turns"]))
                self.assertEqual(shares(chances[-1]["win_shares"]), [seat["win_share"] for seat in results["seats"]])
        self.refused("replay --precision 1%", "--chances")

    def test_only_offers_declined_before_moving_are_left_out_of_the_story(self):
        words = "replay --edition classic --lineup career:stock=no,career:auto_insurance=yes --game 2"
        results = self.results(words)
        decisions = [event for event in results["events"] if event["event"] == "decision"]
        offers = ("auto_insurance", "home_insurance", "stock")
        declined = [e["number"] for e in decisions if e["decision"] in offers and e["taken"] == 0]
        self.assertGreater(len(declined), 10)
        self.assertEqual(results["declined_offers"], declined)
        story, whole = self.lifesim(words).stdout, self.lifesim(words, "--offers").stdout
        for event in decisions:
            self.assertEqual(f"(#{event['number']})" in story, event["number"] not in declined)
            self.assertIn(f"(#{event['number']})", whole)
