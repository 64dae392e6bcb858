"""Rings, rounds, ownership, words and secrets, and trying a rule. Each value is worked out from the rules."""
import random
import re
from xml.etree import ElementTree

from support import CommandTest, needs_speed


def ring(spaces, rules=None, **more):
    """A start and these spaces, gone round one step at a time."""
    board = [{"id": str(row), "kind": "plain"} | space for row, space in enumerate([{"kind": "start"}, *spaces])]
    board[-1].setdefault("next", "0")
    usual = {"max_players": 4, "spinner": 6, "start_cash": 0, "move": "1", "rounds": 1}
    return {"format": 1, "game": "track", "name": "ring", "board": board,
            "rules": {key: value for key, value in (usual | (rules or {})).items() if value is not None}} | more


class FormTest(CommandTest):
    def play(self, edition, players=1, options="--games 16", lineup=None):
        """The results, which both engines must give."""
        words = f"simulate --edition {self.write('game.json', edition)} --seating fixed {options} --lineup"
        lanes, scalar = (self.results(words, lineup or ",".join(["standard"] * players), "--engine", engine)
                         for engine in ("lanes", "scalar"))
        self.assertEqual(lanes, scalar)
        return lanes

    def scores(self, edition, players=1):
        return [seat["score"]["value"] for seat in self.play(edition, players, "--games 16 --detail")["seats"]]

    def after(self, effect, players=1, **more):
        return self.scores(ring([{"effect": effect}], **more), players)

    def is_refused(self, edition, *parts):
        self.refused(f"edition validate {self.write('bad.json', edition)}", *parts)


class Forms(FormTest):
    def test_a_ring_pays_for_each_lap_until_the_last_round(self):
        game = ring([{}] * 4, {"move": "3", "rounds": 12})
        game["board"][0]["pass_effect"] = "collect 100"
        # 36 steps come to the start 7 times, and twice, at 15 and 30, end there.
        self.assertEqual(self.scores(game, 3), [500] * 3)
        self.assertEqual(self.play(game, 3)["turns"]["value"], 36)

    def test_rounds_count_from_one_and_a_missed_turn_is_one(self):
        self.assertEqual(self.scores(ring([{}], {"rounds": 4}, on={"turn": "collect round"}), 2), [10, 10])
        self.assertEqual(self.scores(ring([{}], {"rounds": 4}, on={"turn": "collect round; miss turn"})), [4])

    def test_a_new_word_gives_way(self):
        effect = "round += 2; while += 3; take spaces; for x in my spaces { collect round * while * x.n }"
        game = ring([{"effect": effect}], counters={"round": 5, "while": 0}, decks={"spaces": [{"id": "a", "n": 10}]})
        self.assertEqual(self.scores(game), [210])

    def test_a_ring_must_end_and_have_room(self):
        self.is_refused(ring([{}], {"rounds": None}), "nothing ends the game")
        self.is_refused(ring([{}], {"occupied": "bump"}), "no room to bump 4 players")
        self.is_refused(ring([{"effect": "retire"}]), "no 'retire' space")

    def test_a_bankrupt_leaves_a_ring(self):
        game = ring([{"effect": "collect 5; if seat == 1 { go bankrupt }"}], {"rounds": 3})
        self.assertEqual(self.scores(game, 2), [0, 10])

    def test_the_score_follows_on_end_and_says_who_leads(self):
        game = ring([{"effect": "collect 14 * seat; points += 9 - 4 * seat"}], {"score": "points + floor(cash / 5)"},
                    counters={"points": 0}, on={"end": "points += rank == 1 ? 100 : 0"})
        self.assertEqual(self.scores(game, 2), [5 + 2 + 100, 1 + 5])

    def test_arithmetic(self):
        self.assertEqual(self.after("collect 2 ^ 3 ^ 2 + -2 ^ 2 + ceil(2.1) + ceil(-2.1)"), [512 - 4 + 3 - 2])
        effect = "let n = seat + 1; collect 1000 * 1.1 ^ n + ceil(0.1 * 30 * seat) + 8 * n ^ -2"
        self.assertEqual(self.after(effect), [1215])
        dice = self.play(ring([{"effect": "collect 2d6 == 7 ? 36 : 0"}]), options="--games 40000")
        self.assert_agrees(dice["seats"][0]["score"], 6)

    def test_while(self):
        self.assertEqual(self.after("let n = 27; while n != 1 { n = mod(n, 2) ? 3 * n + 1 : n / 2; collect 1 }"), [111])
        circle = self.write("circle.json", ring([{"effect": "while yes { }"}]))
        self.assertIn("caught in a circle", self.lifesim(f"simulate --games 9 --edition {circle}").stderr)

    def test_aggregates(self):
        homes = {"homes": [{"id": "a", "price": 5, "count": 2}, {"id": "b", "price": 70}]}
        self.assertEqual(self.after("collect count(p in rivals where p.seat > seat)", 3), [2, 1, 0])
        self.assertEqual(self.after("collect sum(n * n for n in 1 to 4) + max(p.cash for p in rivals)"), [30])
        total = "sum(x.price for x in my homes) + 100 * max(x.price for x in my homes) + min(x.price for x in my homes)"
        self.assertEqual(self.after(f"repeat 3 times {{ take homes }}; collect {total}", decks=homes), [7085])
        self.assertEqual(self.after("repeat 3 times { take homes }", rules={"score": total}, decks=homes), [7085])

    def test_each_copy_of_a_card_has_its_own_numbers_wherever_it_goes(self):
        effect = """if seat == 1 { take homes; take homes; pick x in my homes { x.value *= 1.06; x.value *= 1.06
                                   pick p in rivals { give x to p } } }"""
        game = ring([{"effect": effect}], on={"end": "collect homes.value"},
                    decks={"homes": [{"id": "a", "value": 1000, "count": 2}]})
        self.assertEqual(self.scores(game, 2), [1000, 1124])

    def test_a_space_changes(self):
        game = ring([{"level": 1, "effect": "collect space.level; space.level += 1"}], {"rounds": 3})
        self.assertEqual(self.scores(game, 2), [1 + 3, 2 + 4])

    def test_owners(self):
        street = {"rent": 7, "effect": "if space.owned { pay space.rent to space.owner } else { claim space }"}
        self.assertEqual(self.scores(ring([street] * 2, {"rounds": 2}), 3), [28, -14, -14])
        held = """collect spaces.rent + 100 * count(s in all spaces where s.mine)
                  for p in rivals { for s in p.spaces { pay 1 } }"""
        self.assertEqual(self.scores(ring([street] * 2, {"rounds": 2}, on={"end": held}), 2), [14 + 214, -14 - 2])
        self.assertEqual(self.after('claim "0"; give "1" to mover; collect spaces.held'), [2])
        given_up = "claim space; release space; pay 5 to space.owner; collect 1 + space.owner.seat"
        self.assertEqual(self.after(given_up), [1])

    def test_pawns_meet(self):
        meet = "square = space.square; for p in rivals where p.square == square { collect 10 from p }"
        game = ring([{"square": 1, "effect": meet}], counters={"square": 0})
        self.assertEqual(self.scores(game, 3), [-20, 0, 20])

    def test_words(self):
        spaces = [{"colour": colour, "effect": "draw paint"} for colour in ("red", "blue", "red")]
        paint = [{"id": "a", "colour": "red",
                  "effect": 'collect card.colour == space.colour ? 10 : 1; collect space.colour == "blue" ? 100 : 0'}]
        game = ring(spaces, {"rounds": 3}, decks={"paint": paint})
        self.assertEqual(self.scores(game), [121])
        paint[0]["effect"] = 'if card.colour == space.colour and space.colour == "bleu" { collect 1 }'
        self.is_refused(game, 'no row has the word "bleu"', "blue")
        amounts = [{"amount": amount, "effect": "if space.amount == 5 { pay space.amount }"} for amount in (5, "5O00")]
        self.is_refused(ring(amounts), "'5O00' is not a number")

    def test_move_to_passes_all_that_lies_between(self):
        spaces = [{"effect": 'move to "5"'}, {"next": ["3", "4"], "pass_effect": "collect 1"},
                  {"next": "0", "pass_effect": "collect 10"}, {"pass_effect": "collect 100"},
                  {"effect": "collect 1000"}]
        self.assertEqual(self.scores(ring(spaces)), [1101])
        spaces = [{"colour": "red", "effect": "if cash == 0 { move to next s where s.colour == space.colour }"},
                  {"pass_effect": "collect 1"}]
        self.assertEqual(self.scores(ring(spaces)), [1])

    def test_move_to_goes_round_a_branch_that_may_be_closed(self):
        spaces = [{"effect": 'move to "6"'}, {"next": ["3", "4"]},
                  {"open_if": "cash > 0", "next": "6", "pass_effect": "pay 50"}, {"pass_effect": "collect 1"}, {},
                  {"effect": "collect 1000"}]
        self.assertEqual(self.scores(ring(spaces)), [1001])
        spaces[0]["effect"] = 'move to "3"'
        spaces[2]["effect"] = "collect 7"
        self.assertEqual(self.scores(ring(spaces)), [7])

    def test_a_word_is_shown_as_one_and_a_slip_in_one_is_doubted(self):
        paint = [{"id": "a", "colour": "Green", "effect": 'say "at", space.id; collect card.colour == space.colour'}]
        spaces = [{"colour": colour, "effect": "draw paint"} for colour in ("Green", "Gren")]
        told = self.lifesim(f"replay --edition {self.write('game.json', ring(spaces, decks={'paint': paint}))}")
        self.assertIn("(colour Green)", told.stdout)
        self.assertIn("says: at 1", told.stdout)
        self.assertIn("only this row has 'Gren'", told.stderr)
        self.is_refused(ring([{"effect": "collect 7 + space.id"}]), "space.id is a word")

    def test_together_all_decide_on_the_table_as_it_stood(self):
        effect = "if seat == 1 { together p in players { choose bid: n in 0 to 8 { pot += n; collect pot } } }"
        self.assertEqual(self.after(effect, 3, shared={"pot": 2}, decide={"bid": "n == pot + seat"}), [5, 9, 14])
        self.is_refused(ring([{"effect": "together p in players { repeat 2 times { choose a { x { } y { } } } }"}]),
                        "only inside 'if'")

    def test_payments_are_named_and_numbers_are_told(self):
        game = ring([{"effect": 'collect 5000 for "dividends"; say "rent due", cash / 4'}])
        money = self.play(game, options="--games 9 --detail")["detail"]["money"]
        paid = [row["players"][0]["per_game"]["value"] for row in money if row["source"] == "dividends"]
        self.assertEqual(paid, [5000])
        told = self.lifesim("replay --edition game.json --lineup standard").stdout
        self.assertIn("receives 5,000 (dividends)", told)
        self.assertIn("says: rent due 1250", told)

    def test_limits_are_refused_at_once(self):
        self.is_refused(ring([{"effect": "claim space"}] + [{}] * 1100), "past the limit of 2048")
        self.is_refused(ring([{"effect": 'move to "0"'}] + [{}] * 1100), "past the limit of 1024")
        self.is_refused(ring([{"effect": "collect 101d6"}]), "1 to 100 dice")


@needs_speed
class PublishedFigures(FormTest):
    def test_chutes_and_ladders(self):
        self.assert_agrees(self.results("simulate --edition chutes --lineup standard --games 400k")["turns"], 39.225)

    def test_pig(self):
        first = self.results("simulate --edition pig --seating fixed --games 400k")["seats"][0]
        self.assert_agrees(first["win_share"], 0.5347)

    def test_monopoly_as_in_project_euler_84(self):
        kinds = {2: "chest", 17: "chest", 33: "chest", 7: "chance", 22: "chance", 36: "chance", 12: "utility",
                 28: "utility", 5: "railway", 15: "railway", 25: "railway", 35: "railway"}
        spaces = [{"kind": kinds.get(row, "plain")} for row in range(1, 40)]
        spaces[29]["effect"] = 'go to "10"'
        for row in (7, 22, 36):
            spaces[row - 1]["target"] = str(row - 3)
        moves = [f'move to "{row}"' for row in (0, 11, 24, 39, 5)] + ['go to "10"', "go to space.target"]
        moves += [f'move to next s where s.kind == "{kind}"' for kind in ("railway", "railway", "utility")]
        rounds = 10_000
        game = ring(spaces, {"move": "thrown", "rounds": rounds}, counters={"thrown": 0, "doubles": 0},
                    kinds={"chest": "draw chest", "chance": "draw chance", "railway": {}, "utility": {}},
                    on={"turn": ["let a = 1d6; let b = 1d6; thrown = a + b; doubles = a == b ? doubles + 1 : 0",
                                 'if doubles == 3 { doubles = 0; go to "10"; end turn }']},
                    decks={"chest": [{"id": "go", "effect": 'move to "0"'}, {"id": "jail", "effect": 'go to "10"'},
                                     {"id": "stay", "count": 14}],
                           "chance": [{"id": f"c{index}", "effect": move} for index, move in enumerate(moves)]
                           + [{"id": "stay", "count": 6}]})
        landings = self.play(game, options="--games 512 --detail")["detail"]["landings"]
        for row, percent in ((10, 6.24), (24, 3.18), (0, 3.09)):
            self.assertAlmostEqual(100 * landings[row]["per_game"]["value"] / rounds, percent, delta=0.04)


GUESS = ring([{"effect": """if seat == 1 { choose guess: n in 1 to 3 {
                              for p in rivals { if p.hand.value == n { collect 2 } else { pay 2 } } } }"""}],
             {"max_players": 2}, secret=["hand"], on={"start": "take hand"},
             decks={"hand": [{"id": f"v{value}", "value": value, "count": 40} for value in (1, 2, 3)]})
BEATS = "for p in rivals { if mod(sign - p.sign, 3) == 1 { collect 1 } }"
SEALED = ring([{}], {"max_players": 2}, counters={"sign": 0},
              on={"turn": "if seat == 1 { together p in players { choose show: n in 0 to 2 { sign = n } } }",
                  "end": BEATS})


class Secrets(FormTest):
    def win_share(self, edition, lineup, seat, games):
        words = f"simulate --edition {self.write('game.json', edition)} --seating fixed --games {games}"
        return self.results(f"{words} --lineup {lineup}")["seats"][seat]["win_share"]

    @needs_speed
    def test_nobody_guesses_a_secret_card_better_than_chance(self):
        for strategy in ("search:rollouts=50", "learned"):
            # The best guess is a value other than one's own card, right 40 times in 119.
            self.assertLess(self.win_share(GUESS, f"{strategy},random", 0, 600)["value"], 40 / 119 + 0.08)
        face_up = {key: value for key, value in GUESS.items() if key != "secret"}
        self.assertGreater(self.win_share(face_up, "search:rollouts=50,random", 0, 100)["value"], 0.95)

    @needs_speed
    def test_nobody_wins_a_sealed_game_more_often_than_chance(self):
        for strategy in ("search:rollouts=50", "learned"):
            self.assert_agrees(self.win_share(SEALED, f"random,{strategy}", 1, 600), 0.5)

    def test_what_a_player_has_not_seen_changes_no_advice(self):
        self.write("guess.json", GUESS)
        self.write("sealed.json", SEALED)
        luck = random.Random(1)
        for seed in range(6):
            own = [f"v{luck.randint(1, 3)}"]
            hands = [[luck.choice(["v1", "v2", "v3", "?"]) for _ in range(1 + seed % 2)] for _ in range(3)]
            guesses = [{"edition": "guess.json", "decision": "guess", "players": [
                {"space": "1", "cash": 0, "cards": {"hand": own}}, {"cards": {"hand": hand}}]} for hand in hands]
            signs = [{"edition": "sealed.json", "decision": "show", "answers": [str(sign)],
                      "players": [{"space": "0", "cash": 0}, {}]} for sign in range(3)]
            for swapped in (guesses, signs):
                advice, choices = [], []
                for position in swapped:
                    file = self.write("position.json", {"format": 1, "to_move": 1, "round": 1} | position)
                    advice.append(self.results(f"advise {file} --lineup random,random --games 600 --seed {seed}"))
                    events = self.results(f"replay {file} --lineup search,search --seed {seed}")["events"]
                    choices.append(next(event["taken"] for event in events if event["event"] == "decision"))
                self.assertEqual(advice, advice[:1] * 3)
                self.assertEqual(choices, choices[:1] * 3)

    def test_a_strategy_that_asks_is_refused(self):
        effect = "choose rob: p in rivals { choose steal: c in p.hand { keep c } }"
        game = GUESS | {"board": ring([{"effect": effect}])["board"],
                        "rules": GUESS["rules"] | {"assets": "hand.value"}}
        file = self.write("game.json", game)
        for rule in ("rob=p.hand.value", "rob=p.held.value", "rob=p.worth", "rob=p.cash*rank",
                     "steal=c.value", "steal=v2"):
            self.refused(f"simulate --edition {file} --lineup standard:{rule},standard", "secret")
        self.results(f"simulate --edition {file} --games 9 --lineup standard:rob=p.hand.held*hand.value*worth,standard")
        kept = "for p in rivals { let truth = p.hand.value; choose guess: n in 1 to 3 { collect n == truth ? 1 : 0 } }"
        self.is_refused(GUESS | {"board": ring([{"effect": kept}])["board"]}, "'truth' was worked out from secret")

    def test_no_secret_reaches_a_decision_by_a_side_door(self):
        guess = "choose guess: n in 1 to 3 { collect n }"
        for effect, words in {
                f"for p in rivals {{ if p.hand.value == 1 {{ {guess}; pay 5 }} else {{ {guess} }} }}": "at which place",
                f"for p in rivals {{ repeat p.hand.value times {{ {guess} }} }}": "how often",
                f"pick top in players by top.hand.value {{ {guess}; pay 1 to top }}": "'top' was worked out",
                f"let left = count(c in all hand where c.value == 1); {guess}; pay left": "'left' was"}.items():
            self.is_refused(GUESS | {"board": ring([{"effect": effect}])["board"]}, words)
        prize = "pick top in players by top.hand.value { as top { choose prize { coin { collect 1 } none { } } } }"
        file = self.write("prize.json", GUESS | {"board": ring([{"effect": prize}])["board"]})
        self.results(f"simulate --edition {file} --games 9")
        bonus = "cash + (hand.value >= max(p.hand.value for p in rivals) ? 10 : 0)"
        file = self.write("bonus.json", GUESS | {"rules": GUESS["rules"] | {"score": bonus}})
        self.refused(f"simulate --edition {file} --lineup standard:guess=n*worth,standard", "secret")


class Tools(FormTest):
    POSITION = {"format": 1, "edition": "landlords", "to_move": 1, "round": 5, "board": {"8": {"rent": 77}},
                "players": [{"space": "0", "cash": 500}, {"space": "1", "cash": 300, "spaces": ["8"]}]}

    def test_a_rule_is_tried_with_the_spins_and_cards_named(self):
        file = self.write("position.json", self.POSITION)
        tried = self.results(f"replay {file} --spins 3,5,1,1 --cards chance=repairs --turns 2")
        self.assertEqual([event["space"] for event in tried["events"] if event["event"] == "land"], ["8", "3"])
        # The rent, and then the repairs of a player whose street cost 180.
        self.assertEqual([seat["score"] for seat in tried["seats"]], [500 - 77, 300 + 77 - 40 + 180])
        self.assertEqual(tried["turns"], 4 * 2 + 2)
        self.refused(f"replay {file} --spins 7", "--spins", "1 to 6")
        self.refused(f"replay {file} --cards chance=flod", "--cards", "no card")

    def test_what_ran_is_counted(self):
        game = ring([{"effect": "if 1d4 == 1 { collect 1 } else { repeat 2 times { } }; if cash > 5 { pay 1 }"}])
        rules = self.play(game, options="--games 20000 --detail")["detail"]["rules"]
        self.assertEqual([rule["place"].removeprefix("board.1.effect") for rule in rules],
                         ["", ": if 1d4 == 1", ": if 1d4 == 1: else", ": repeat 2 times", ": if cash > 5"])
        for rule, truth in zip(rules, (1, 0.25, 0.75, 1.5, 0)):
            self.assert_agrees(rule["ran"], truth)
        self.assertEqual(self.results("audit --edition game.json")["never_ran"], ["board.1.effect: if cash > 5"])

    @needs_speed
    def test_a_rare_prize_leaves_a_check_undecided(self):
        lottery = "choose lottery { skip { } play { pay 10; if roll(1000000) == 1 { collect 100000000 } } }"
        self.write("game.json", ring([{"effect": lottery}]))
        for answer, status in (("play", 3), ("skip", 0)):
            check = {"simulate": {"lineup": f"standard:lottery={answer}", "games": "400k"},
                     "metric": "players.0.score", "within": [-20, 1]}
            file = self.write("check.json", {"format": 1, "checks": [check]})
            checked = self.results(f"check {file} --edition game.json", status=status)
            estimate = checked["checks"][0]["values"][0]["estimate"]
            self.assertTrue(estimate["low"] <= {"play": 90, "skip": 0}[answer] <= estimate["high"], estimate)

    def test_the_board_is_drawn_without_a_game(self):
        self.write("game.json", ring([{"name": "<b>&"}] * 15))
        self.lifesim("edition show game.json --out board.svg --out board.html")
        tiles = ElementTree.fromstring(self.read("board.svg")).findall("{*}g/{*}g[@transform]")
        places = [tuple(map(int, re.findall(r"\d+", tile.get("transform")))) for tile in tiles]
        self.assertEqual((len(places), len({x for x, _ in places}), len({y for _, y in places})), (16, 5, 5))
        self.assertNotIn("<b>&", self.read("board.html"))

    def test_each_example_is_written_in_every_format(self):
        for name in ("chutes", "pig", "landlords", "little-life"):
            first = self.result(f"edition validate {name}")
            self.assertEqual(first["warnings"], [])
            for target in (f"{name}-copy.json", f"{name}-copy.xlsx", f"{name}-copy/"):
                self.lifesim(f"edition export {name} --to {target}")
                self.assertEqual(self.result(f"edition validate {target}"), first)
