"""The main figures against arithmetic, and how often their verdicts are wrong."""
import os

from support import CommandTest, needs_speed

SEEDS = range(1000 if os.environ.get("LIFESIM_ALL_SEEDS") else 100)


def one_spin(*amounts):
    """Each of two players spins once, and collects what they land on."""
    board = [{"id": "go", "kind": "start"}] + [
        {"id": f"s{index}", "kind": "plain", "effect": "collect space.amount", "amount": amount}
        for index, amount in enumerate(amounts)]
    board[-1]["next"] = "go"
    return {"format": 1, "game": "track", "board": board,
            "rules": {"max_players": 2, "spinner": len(amounts), "start_cash": 0, "rounds": 1}}


class Overview(CommandTest):
    def overview(self, options, edition=one_spin(1, 2, 3)):
        return self.results(f"overview --strategy random --edition {self.write('game.json', edition)} {options}")

    def test_a_landing_gains_its_chance_of_winning_less_a_half(self):
        spaces = self.overview("--only spaces,landings --games 20k")["spaces"]
        self.assertIsNone(spaces[0]["gain"]["value"])
        for space, chance in zip(spaces[1:], (1 / 6, 3 / 6, 5 / 6)):
            self.assert_agrees(space["gain"], chance - 1 / 2)
            self.assert_agrees(space["landings"], 2 / 3)

    def test_a_space_gets_no_credit_for_those_who_come_that_way(self):
        edition = one_spin(0, 0, 0, 0, 0, 0, 0)
        edition["rules"] |= {"spinner": 2, "rounds": 2}
        edition["board"][2] |= {"effect": "if round == 1 { collect 10 }", "amount": None}
        spaces = self.overview("--only spaces --games 20k", edition)["spaces"]
        self.assert_agrees(spaces[4]["gain"], 0)  # only those who have collected can reach it

    def test_a_change_is_measured_against_the_unchanged_game(self):
        # With the tie in its favour the first seat wins 2/3, where it had won 1/2.
        options = "--only seats,length --games 20k --set"
        edition = one_spin(1, 2, 3) | {"values": {"edge": 0}, "on": {"end": "if seat == 1 { collect edge }"}}
        for row in edition["board"][1:]:
            row["amount"] *= 10
        first, second, turns = self.overview(f"{options} values.edge=1", edition)["figures"]
        self.assert_agrees(first["before"], 1 / 2)
        self.assert_agrees(first["change"], 1 / 6)
        self.assert_agrees(second["change"], -1 / 6)
        self.assertEqual([figure["clear"] for figure in (first, second, turns)], [True, True, False])
        self.assertGreater(turns["change"]["high"], 0)

    def test_a_stop_has_no_gain(self):
        edition = one_spin(1, 2, 3)
        edition["board"][2]["stop"] = True
        self.assertIsNone(self.overview("--only spaces --games 2k", edition)["spaces"][2]["gain"]["value"])

    @needs_speed
    def test_players_learn_the_change_unless_it_is_a_first_look(self):
        """Whoever takes the better prize misses a turn, and the change swaps the prizes."""
        edition = one_spin(0) | {"values": {"slow": 2, "fast": 1}}
        edition["board"][1:] = [{"id": "s", "kind": "plain", "effect": """
            choose prize { a { collect slow + roll(3); miss turn } b { collect fast + roll(3) } }"""},
                                {"id": "end", "kind": "retire"}]
        del edition["rules"]["rounds"]
        words = f"overview --edition {self.write('game.json', edition)} --set values.fast=3 --only length --games 8k"
        (learned,), (first_look,) = (self.results(f"{words} {more}")["figures"] for more in ("", "--first-look"))
        self.assertEqual([learned["before"]["value"], learned["now"]["value"], first_look["now"]["value"]], [3, 2, 3])
        self.assertEqual((learned["clear"], learned["by_play"]), (False, True))

    def test_its_figures_are_the_metrics_of_that_name(self):
        figures = self.results("overview --edition spongebob --only routes,length --games 2400 --threads 1")["figures"]
        metrics = self.results("compare --set-b rules.start_cash=1 --games 2400 --a master:college=random --against",
                               ",".join(["master:college=random"] * 3), "--metric", "routes.difference", "--metric",
                               "turns_per_player")["metrics"]
        self.assertEqual([figure["now"] for figure in figures], [metric["a"] for metric in metrics])

    @needs_speed
    def test_error_rates(self):
        """Swapping two amounts changes many games and no figure, and the middle amount gains nothing."""
        swap = "--set board.s0.amount=3 --set board.s2.amount=1"
        runs = [self.overview(f"--only seats,spaces --games 4000 {swap} --seed {seed}") for seed in SEEDS]
        moved = sum(run["figures"][0]["clear"] for run in runs)
        missed = [sum(not estimate["low"] <= 0 <= estimate["high"] for estimate in estimates) for estimates in
                  ([run["figures"][0]["change"] for run in runs], [run["spaces"][2]["gain"] for run in runs])]
        print(f"of {len(SEEDS)}: called moved {moved}; the change missed {missed[0]}; the gain missed {missed[1]}")
        self.assertLessEqual(moved, 1 + len(SEEDS) // 250)
        self.assertLessEqual(max(missed), 0.05 * len(SEEDS) + 0.7 * len(SEEDS) ** 0.5)
