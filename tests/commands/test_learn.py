"""`learn` finds the best play where that is known, and what it writes is an ordinary strategy."""

import json
import signal
import time

from small_games import ForkedBets, OwnBets
from support import SANITIZED, CommandTest, needs_speed, without_run

FEW = 4_000 if SANITIZED else 60_000
OWN_BETS = OwnBets([((3,), (0, 6), (0, 0, 0, 11))] * 4)
FORKED_BETS = ForkedBets([((2,), (0, 5)), ((3,), (0, 0, 8)), ((1, 3), (0, 0, 0, 9))])


def always_first(*_):
    return 0


@needs_speed
class Solved(CommandTest):
    def learned(self, game, *more):
        words = "learn --games 3M --from random --edition " + self.write("bets.json", game.edition())
        results = self.results(words, *more)
        return game.player(results["file"]), results

    def test_the_best_reply_is_found(self):
        for game in (OWN_BETS, FORKED_BETS):
            with self.subTest(game.decision):
                player, results = self.learned(game, "--against", "standard")
                best, found = game.share(None, always_first), game.share(player, always_first)
                self.assertGreater(best, 0.55)
                self.assertGreater(found, best - 0.002)
                self.assert_agrees(results["after"], found)

    def test_self_play_cannot_be_beaten(self):
        for game in (OwnBets(OWN_BETS.bets[:2]), FORKED_BETS):
            with self.subTest(game.decision):
                player, _ = self.learned(game)
                self.assertLess(game.share(None, player), 0.502)

    def test_a_bad_offer_that_stands_is_refused_for_good(self):
        """Waiting a turn loses 1 and refusing for good gains 3, so each step from `yes` looks worse."""
        board = [{"id": "go", "kind": "start"}, *({"id": str(n), "kind": "plain"} for n in range(20))]
        edition = {
            "format": 1, "game": "track", "rules": {"max_players": 2, "spinner": 1, "start_cash": 0},
            "counters": {"owns": 0}, "board": [*board, {"id": "end", "kind": "retire"}],
            "on": {"turn": "if not owns { choose buy { no { } yes { pay 24; owns = 1 } } }; collect owns + roll(6)"},
        }
        words = "learn --games 300k --from standard:buy=yes --edition " + self.write("rent.json", edition)
        self.assertEqual(self.results(words)["file"]["decide"]["buy"], "no")


class Learned(CommandTest):
    def test_a_seed_gives_one_result_on_any_threads_and_engine(self):
        effect = "board.12.effect=choose lottery { skip { } play { pay 5000; if spin() == 10 { collect 100000 } } }"
        for edition in (["spongebob"], ["trouble"], ["life-2013"], ["classic", "--set", effect]):
            with self.subTest(edition[0]):
                words = f"learn --from random --games {FEW // 2} --players 2,3"
                first = self.result(words, "--threads", 1, "--engine", "scalar", "--edition", *edition)
                second = self.result(words, "--threads", 3, "--engine", "lanes", "--edition", *edition)
                self.assertEqual(without_run(first), without_run(second))
                self.assertTrue(SANITIZED or first["results"]["gained"], first["results"]["rounds"])

    def test_its_gain_is_what_compare_measures(self):
        words = f"learn --edition classic --from college --against career,career --games {FEW} --to a.json"
        results = self.results(words)
        self.assertEqual(json.loads(self.read("a.json")), results["file"])
        again = self.results(
            f"compare --edition classic --a college --b a.json --against career,career --games {results['games']}"
        )
        self.assertEqual(again["a"]["win_share"], results["before"])
        self.assertEqual(again["b"]["win_share"], results["after"])

    def test_it_can_be_extended_and_overridden_and_knows_its_edition(self):
        self.lifesim(f"learn --from random --games {FEW} --to a.json")
        self.write("b.json", {"format": 1, "game": "spongebob", "extends": "a.json", "decide": {"raffle": "no"}})
        words = "simulate --games 500 --lineup {},college"
        extended, overridden = words.format("b.json"), words.format("a.json:raffle=no")
        self.assertEqual(self.results(extended)["seats"], self.results(overridden)["seats"])
        self.assertEqual(self.lifesim(extended).stderr, "")
        warning = self.lifesim(extended, "--set", "rules.spinner=11").stderr
        self.assertIn("'b.json' was learned on 'spongebob'", warning)

    def test_a_start_that_cannot_be_bettered_stands(self):
        game = OwnBets([((5,), (0, 4), (1, 2))] * 2)
        words = f"learn --games {FEW} --from standard:bet=safe --edition " + self.write("bets.json", game.edition())
        results = self.results(words)
        self.assertEqual((results["gained"], results["gain"]["value"]), (False, 0))
        self.assertEqual(results["file"]["decide"]["bet"], "safe")

    def test_only_the_decisions_named_change(self):
        rules = self.results(f"learn --from random --only career --games {FEW}")["file"]["decide"]
        self.assertEqual([decision for decision, rule in rules.items() if rule != "random"], ["career"])

    def test_one_game_is_enough_to_end_well(self):
        self.assertFalse(self.results("learn --games 1 --from expert")["gained"])

    @needs_speed
    def test_it_keeps_its_best_when_stopped(self):
        process = self.start("learn --from random --players 2 --games 40M --threads 1 --to a.json --json")
        time.sleep(8)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
        self.assertEqual((process.returncode, result["partial"]), (130, True))
        has_learned = any(each["kept"] for each in result["results"]["rounds"])
        self.assertEqual(set(result["results"]["file"]["decide"].values()) != {"random"}, has_learned)
        written = json.loads(self.read("a.json")) if (self.folder / "a.json").exists() else None
        self.assertEqual(written, result["results"]["file"] if has_learned else None)

    def test_a_run_stopped_with_nothing_to_show_leaves_an_older_file(self):
        for words in ("learn", "explain master"):
            process = self.start(f"{words} --games 100000M --threads 1 --to " + self.write("a.json", "older"))
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            process.communicate()
            self.assertEqual(self.read("a.json"), "older")

    def test_slips_with_its_files_are_named(self):
        words = "learn --games 100 --to best.json --out result.json --edition "
        self.lifesim(words + self.write("bets.json", OWN_BETS.edition()))
        self.refused("simulate --edition life-2013 --lineup best.json,standard", "was learned on 'bets'")
        self.refused("simulate --edition bets.json --lineup result.json,standard", "a result", "--to")
        self.refused("simulate --edition bets.json --lineup best,standard", "write 'best.json'")

    @needs_speed
    def test_master_beats_the_hand_written_players_by_its_marks(self):
        for edition, rival, players, mark, games in (
            ("classic", "expert", 4, 0.27, "1500k"), ("classic", "expert", 2, 0.545, "100k"),
            ("spongebob", "expert", 4, 0.252, "400k"), ("spongebob", "expert", 2, 0.53, "400k"),
            ("trouble", "expert", 4, 0.275, "48k"), ("trouble", "expert", 2, 0.53, "48k"),
            ("life-1977", "standard", 4, 0.25, "24k"), ("life-2013", "college", 4, 0.25, "48k"),
        ):
            with self.subTest(edition=edition, players=players):
                lineup = "master" + f",{rival}" * (players - 1)
                results = self.results(f"simulate --edition {edition} --lineup {lineup} --games {games} --engine lanes")
                self.assertGreater(results["players"][0]["win_share"]["value"], mark)

    def test_the_default_tournament_keeps_its_entrants(self):
        """Stored checkpoints rest on them."""
        lineup = self.result("tournament --edition trouble --players 2 --games 60")["setup"]["lineup"]
        self.assertEqual(lineup, ["bully", "cautious", "expert", "gambler", "greedy", "random"])

    def test_an_audit_says_who_played(self):
        built_in = self.result("audit --edition life-2013 --only length --games 24")
        self.assertEqual(built_in["results"]["players"]["source"], "built_in")
        self.assertEqual(built_in["setup"]["lineup"][0], "master:college=random")
        game = OwnBets([((1,), (0, 9), (2, 3))] * 2)
        words = "audit --only decisions --games 1200 --edition " + self.write("bets.json", game.edition())
        own = self.result(words)
        self.assertEqual(own["results"]["players"]["source"], "learned")
        self.assertGreater(game.share(game.player(own["setup"]["expert"]["content"]), always_first), 0.7)
        self.assertIn("with the strategy “learned”", self.lifesim(words, "--out", "a.md").stdout)
        self.assertEqual(self.result(words.replace("1200", "24"))["setup"]["expert"], own["setup"]["expert"])
        self.assertEqual(self.results(words, "--strategy", "standard")["players"]["source"], "given")

    def test_refusals(self):
        self.refused("learn --from search", "--from", "search")
        self.refused("learn --against search", "--against", "too slow")
        self.refused("learn --against college,college --players 2", "--players", "--against")
        self.refused("learn --only carer", "--only", "'career'")
        self.refused("learn --players 1", "--players")
        self.refused("learn --set rules.max_players=1", "one player")
