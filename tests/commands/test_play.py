"""People at the table: their games are the strategies' games, and they see only what their players may."""
import json

from support import CommandTest

HAND = [{"id": f"v{value}", "value": value, "count": 20} for value in (1, 2, 3)]


def game(effect, **more):
    board = [{"id": "0", "kind": "start"}, {"id": "1", "kind": "plain", "effect": effect, "next": "0"}]
    return {"format": 1, "game": "track", "name": "table", "board": board,
            "rules": {"max_players": 3, "spinner": 6, "start_cash": 0, "move": "1", "rounds": 1}} | more


def with_secrets(effect):
    return game(effect, secret=["hand"], on={"start": "take hand; take hand"}, decks={"hand": HAND})


class Play(CommandTest):
    def play(self, edition, lineup, options=""):
        file = self.write("game.json", edition)
        return self.results(f"play --edition {file} --seating fixed --lineup {lineup} {options}")

    def test_a_strategys_answers_play_its_very_game(self):
        for edition, strategy in (("classic", "master"), ("spongebob", "random"), ("trouble", "greedy"),
                                  ("life-2013", "random"), ("landlords", "random"), ("little-life", "random")):
            table = f"--edition {edition} --seed 7 --game 3 --lineup"
            told = self.results(f"replay {table} {strategy},random,{strategy}")
            seats = [seat + 1 for seat, entry in enumerate(told["seats"]) if entry["player"] != 1]
            asked = [event for event in told["events"] if event["event"] == "decision" and event["seat"] in seats]
            answers = [str(event["taken"]) for event in asked]
            played = self.results(f"play {table} you,random,you --answers {','.join(answers)}")
            self.assertEqual(played["scores"], [seat["score"] for seat in told["seats"]])
            if edition != "little-life":
                self.assertEqual(played["events"], told["events"])
            half = len(answers) // 2
            waiting = self.results(f"play {table} you,random,you --answers {','.join(answers[:half])}")
            self.assertEqual([waiting["question"][key] for key in ("seat", "decision")],
                             [asked[half][key] for key in ("seat", "decision")])
            self.assertEqual(waiting["events"], played["events"][:len(waiting["events"])])

    def test_a_rivals_cards_change_nothing_that_is_shown(self):
        effect = """if seat == 1 { take hand; if hand.value > 5 { choose boast { quietly { } aloud { } } }
                                   choose bury: c in my hand { return c }; say hand.value }
                    else { pick p in rivals { choose steal: c in p.hand { keep c } } }"""
        views = {}
        for seed in range(40):
            shown = self.play(with_secrets(effect), "standard,you", f"--seed {seed}")
            own = tuple(card["card"] for card in shown["players"][1]["cards"])
            views.setdefault(own, set()).add(json.dumps(shown))
            self.assertEqual(shown["question"]["options"], ["a face-down card"] * 2)
            self.assertEqual(shown["players"][0]["cards"], [{"deck": "hand"}] * 2)
        self.assertEqual({len(alike) for alike in views.values()}, {1})

    def test_hands_are_shown_when_the_game_is_over(self):
        hand = self.play(with_secrets("collect hand.value"), "standard,you")["players"][0]["cards"]
        self.assertEqual(["card" in card for card in hand], [True, True])

    def test_a_discard_is_face_up(self):
        effect = "if seat == 1 { discard my hand } else { choose wait { a { collect hand.value } b { } } }"
        events = self.play(with_secrets(effect), "standard,you")["events"]
        named = [event["event"] for event in events if event["seat"] == 1 and "card" in event]
        self.assertEqual(named, ["release"] * 2)

    def test_a_payment_does_not_name_a_secret_card(self):
        edition = with_secrets("""if seat == 1 { draw hand and keep it }
                                  else { choose wait { a { pay hand.value } b { } } }""")
        edition["decks"] = {"hand": [card | {"effect": "collect 1"} for card in HAND]}
        events = self.play(edition, "standard,you")["events"]
        self.assertEqual([event["text"] for event in events if event["event"] == "money"], ["receives 1 (hand)"])

    def test_a_sealed_answer_is_told_once_all_have_decided(self):
        effect = "if seat == 1 { together p in players { choose show: n in 0 to 2 { collect n } } }"
        shown = {json.dumps(self.play(game(effect), "random,you", f"--seed {seed}")) for seed in range(8)}
        self.assertEqual(len(shown), 1)
        ended = self.play(game(effect), "standard:show=n,you", "--answers 1")
        self.assertEqual([event["taken"] for event in ended["events"] if event["event"] == "decision"], [2, 1])

    def test_a_hint_knows_neither_the_coming_luck_nor_a_secret(self):
        effect = """if seat == 1 { choose bet { die { collect 1d4 == 1 ? 9 : 0 }
                                                card { for p in rivals { pick c in p.hand {
                                                       collect c.value == 3 ? 9 : 0 } } } } }
                    else { collect 5 }"""
        shown = self.play(with_secrets(effect), "you,standard", "--hint")
        threes = sum(card["card"] == "v3" for card in shown["players"][0]["cards"])
        for hint, chance in zip(shown["question"]["hint"]["options"], (1 / 4, (20 - threes) / 58)):
            self.assertAlmostEqual(hint["win_share"]["value"], chance, delta=0.04)

    def test_the_players_are_shown_as_they_stand(self):
        effect = "collect 7 * seat; points += seat; claim space; if seat == 2 { choose wait { a { } b { } } }"
        players = self.play(game(effect, counters={"points": 10}), "standard,you")["players"]
        self.assertEqual([(player["numbers"]["cash"], player["numbers"]["points"], player["space"], player["spaces"])
                          for player in players], [(7, 11, "1", []), (14, 12, "1", ["1"])])

    def test_wrong_answers_and_tables_are_refused(self):
        words = f"play --edition {self.write('game.json', game('choose wait { a { } b { } }'))} --json --lineup"
        self.refused(f"{words} you --answers 2", "answer 1 is 2", "0 to 1")
        self.refused(f"{words} you --answers 0,0", "over after 1 answer")
        self.refused(f"{words} standard", "no person")

    def test_a_terminal_takes_answers_hints_and_second_thoughts(self):
        effect = "repeat 2 times { choose prize { small { collect 1 } large { collect 20 } } }"
        words = f"play --edition {self.write('game.json', game(effect))} --lineup you --seed 5"
        said = self.lifesim(words, input="7\nhint\n0\nundo\n1\n1\n").stdout
        self.assertIn("Win chance", said)
        self.assertRegex(said, r"1 \(you\) +40\n")
        self.assertIn("--seed 5 --answers 1\n", self.lifesim(words, input="1\n").stdout)
        self.assertRegex(self.lifesim(f"{words} --answers 1", input="\n").stdout, r"1 \(you\) +21\n")

    def test_luck_is_named_among_the_answers(self):
        edition = game("collect roll(6); draw event", decks={"event": [
            {"id": f"c{value}", "effect": f"collect {value}"} for value in (100, 200, 300)]})
        waiting = self.play(edition, "you,you", "--pause --answers spin=4,event=c300,0")
        self.assertEqual((waiting["question"]["seat"], waiting["question"]["pause"]), (2, True))
        answers = "spin=4,event=c300,0,event=c100,spin=6,0"
        self.assertEqual(self.play(edition, "you,you", f"--pause --answers {answers}")["scores"],
                         [304, 106])

    def test_a_card_of_the_games_own_decks_is_named_while_it_is_free(self):
        table = "play --edition classic --lineup you,you --seating fixed --answers"
        cards = self.results(f"{table} career=artist,0,0,0")["players"][0]["cards"]
        self.assertIn("artist", [card["card"] for card in cards])
        self.refused(f"{table} career=artist,0,0,0,career=artist", "a player holds")

    def test_a_review_names_the_choice_that_threw_the_game(self):
        edition = game("choose prize { none { } big { collect 10 } }", decide={"prize": "big"})
        thrown = self.play(edition, "you,standard", "--answers 0 --review")
        (choice,) = thrown["costliest"]
        self.assertEqual((choice["taken"], choice["best"], choice["against_best"]["value"]), ("none", "big", -0.5))
        self.assertEqual([moment["win_shares"][0]["value"] for moment in thrown["chances"]], [0.5, 0, 0])
        self.assertEqual(self.play(edition, "you,standard", "--answers 1 --review")["costliest"], [])
