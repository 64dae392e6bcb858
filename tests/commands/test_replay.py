import os
from collections import Counter
from pathlib import Path

from support import GAMES, SANITIZED, CommandTest

GOLDEN = Path(__file__).with_name("golden")


class Replay(CommandTest):
    def test_golden_playthroughs(self):
        """A change here means that a seed's games have changed, and games_version must rise with it."""
        for game, lineup in (
            ("spongebob", "college,random"),
            ("classic", "college,random"),
            ("trouble", "greedy,random"),
        ):
            story = self.lifesim(f"replay --edition {game} --lineup {lineup} --seed 7 --game 41 --offers").stdout
            if os.environ.get("LIFESIM_WRITE_GOLDEN"):
                (GOLDEN / f"{game}.txt").write_text(story)
            self.assertEqual(story, (GOLDEN / f"{game}.txt").read_text())

    def test_replays_add_up_to_the_run(self):
        count = 4 if SANITIZED else 100
        for game in GAMES:
            options = f"--edition {game} --lineup random,expert,random --seating spin --seed 5"
            run = self.results(f"simulate {options} --games {count}")
            totals = Counter()
            for number in range(count):
                replay = self.results(f"replay {options} --game {number}")
                totals.update({"moves": replay["moves"], "turns": replay["turns"]})
                for seat, entry in enumerate(replay["seats"], 1):
                    paid = [
                        e["amount"] for e in replay["events"] if e["seat"] == seat and e["event"] in ("money", "count")
                    ]
                    self.assertEqual(sum(paid), entry["score"])
                    totals.update({(entry["player"], key): entry[key] for key in ("score", "win_share")})
            for key in ("moves", "turns"):
                self.assertEqual(totals[key] / count, run[key]["value"])
            for index, player in enumerate(run["players"]):
                self.assertEqual(totals[index, "score"] / count, player["score"]["value"])
                self.assertAlmostEqual(totals[index, "win_share"] / count, player["win_share"]["value"], places=12)

    def test_a_saved_result_needs_none_of_its_files(self):
        self.lifesim("edition export classic --set rules.start_cash=77 --to mine.json")
        self.write("bold.json", {"format": 1, "game": "classic", "extends": "career", "decide": {"stock": "yes"}})
        options = "--edition mine.json --lineup bold.json,college:stock=random --seed 9"
        notable = self.results(f"simulate {options} --games 500 --out run.json")["notable_games"]
        direct = self.results(f"replay {options} --game 499")
        for name in ("mine.json", "bold.json"):
            (self.folder / name).unlink()
        self.assertEqual(self.results("replay run.json --game 499"), direct)
        self.assertEqual(self.results("replay run.json --game longest")["turns"], notable["longest"]["turns"])
        seats = self.results("replay run.json --game highest_score")["seats"]
        self.assertEqual(max(seat["score"] for seat in seats), notable["highest_score"]["score"])
        self.refused("replay run.json --game 500", "0 to 499")
        self.refused("replay run.json --seed 2", "--seed")
        played = self.results("simulate --precision 5% --out short.json")["games"]
        self.refused(f"replay short.json --game {played}", f"0 to {played - 1}")

    def test_games_of_other_studies(self):
        self.lifesim("compare --a college --b career --against random --games 9 --out compare.json")
        self.assertEqual(
            self.results("replay compare.json --game 3 --arm 1"), self.results("replay --lineup career,random --game 3")
        )
        self.lifesim("sweep --vary rules.start_cash=1,2,3 --games 9 --out sweep.json")
        self.assertEqual(
            self.results("replay sweep.json --game 3 --arm 2"), self.results("replay --set rules.start_cash=3 --game 3")
        )

    def test_advice_is_about_the_decision_that_replay_numbers(self):
        for game in GAMES:
            events = self.results(f"replay --edition {game} --game 3")["events"]
            decision = [event for event in events if event["event"] == "decision"][9]
            advice = self.results(f"advise --edition {game} --game 3 --decision {decision['number']} --games 20")
            self.assertEqual((advice["seat"], advice["decision"]), (decision["seat"], decision["decision"]))
            self.assertEqual([option["option"] for option in advice["options"]], decision["options"])

    def test_another_games_version_reports_but_does_not_replay(self):
        result = self.result("simulate --games 9 --shard 1/1")
        result["setup"]["games_version"] = 0
        self.write("old.json", result)
        self.assertIn("Who wins", self.lifesim("report old.json").stdout)
        self.refused("replay old.json", "games_version")
        self.refused("merge old.json", "games_version")
