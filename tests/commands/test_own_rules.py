"""Own rules through the program: their files, and every command on them."""

import csv
import json

from support import SANITIZED, CommandTest, without_run

PRINTINGS = ("life-1977", "life-2013")
LOTTERY = "choose lottery { skip { } play { pay price; if spin() == 10 { collect 100000 } } }"
FEW = 24 if SANITIZED else 480


class OwnRules(CommandTest):
    def lottery(self):
        """Everyone stops once for a ticket, which pays 10,000 on average."""
        board = [{"id": "go", "kind": "start"}, {"id": "kiosk", "kind": "kiosk"}, {"id": "end", "kind": "retire"}]
        return self.write("lottery.json", {
            "format": 1, "game": "track", "rules": {"max_players": 2, "spinner": 10, "start_cash": 0},
            "values": {"price": 5000}, "kinds": {"kiosk": {"stop": True, "effect": LOTTERY}}, "board": board})

    def hash_of(self, edition):
        return self.result("simulate --games 1 --edition", edition)["setup"]["edition"]["hash"]

    def test_an_export_gives_the_same_edition_with_its_labels(self):
        for name in PRINTINGS:
            for target in (f"{name}-copy/", f"{name}-copy.json"):
                self.lifesim(f"edition export {name} --to {target}")
                self.assertEqual(self.lifesim(f"edition validate {target}").stderr, "")
                self.assertEqual(self.edition(target), self.edition(name))

    def test_an_edited_rule_is_no_longer_the_printing(self):
        edition = self.edition("life-1977")
        edition["kinds"]["pay"]["effect"] = "pay 2 * space.amount"
        setup = self.result("simulate --games 1 --edition", self.write("mine.json", edition))["setup"]["edition"]
        self.assertEqual(setup["name"], "life-1977 (edited)")
        self.assertEqual([change["path"] for change in setup["provenance"]["changes"]], ["kinds.pay.effect"])

    def test_the_hash_follows_the_rules_and_not_their_spelling(self):
        def with_effect(effect, **more):
            return self.hash_of(self.write("v.json", {
                "format": 1, "extends": "classic", "set": {"board.12.effect": effect}, **more}))
        same = with_effect('pay 5000; go to "14"')
        self.assertEqual(with_effect(["# a toll", "pay  5k", "", "go to “14”;"]), same)
        others = {with_effect('pay 5001; go to "14"'), with_effect('pay 5000; go to "14"', counters={"n": 0}),
                  with_effect('pay 5000; go to "14"', on={"turn": "pay 1"}), self.hash_of("classic"), same}
        self.assertEqual(len(others), 5)

    def test_a_sheet_takes_effects_and_columns_as_a_spreadsheet_saves_them(self):
        self.write("edition.json", {"format": 1, "game": "track", "board": "board.csv", "decks": {"event": "event.csv"},
                                    "rules": {"max_players": 1, "spinner": 1, "start_cash": 0}})
        self.write("event.csv", "id;Prize Money;effect\nwin;$1,500;collect card.prize_money + space.bonus\n")
        rows = [["id", "kind", "Effect", "Bonus"], ["0", "start", "", ""], ["1", "plain", "Go to “3”", ""],
                ["2", "plain", "pay 1", ""], ["3", "plain", "draw event\ncollect 20", "300"], ["end", "retire", "", ""]]

        def save():
            with open(self.folder / "board.csv", "w", newline="", encoding="cp1252") as sheet:
                csv.writer(sheet).writerows(rows)
        save()
        self.assertEqual(self.results("simulate --edition . --games 2")["seats"][0]["score"]["value"], 1820)
        rows[3][2] = "if cash > 0 { pya 1 }"
        save()
        self.refused("simulate --edition .", "board.csv: row 4, column C 'effect'", "Did you mean 'pay'?",
                     "\n    if cash > 0 { pya 1 }\n                  ^")

    def test_a_variant_adds_rules_and_a_deck_and_says_so(self):
        variant = self.write("events.json", {
            "format": 1, "extends": "spongebob", "values": {"rate": 0.5}, "on": {"retire": "draw event"},
            "decks": {"event": [{"id": "gift", "effect": "collect 101 * rate"}]}})
        words = "compare --a college --against career --games 24 --set-b values.rate*=3"
        result = self.result(words, "--edition", variant)
        self.assertEqual(result["results"]["difference"]["score"]["value"], 51 - 152)
        paths = {change["path"] for change in result["setup"]["edition"]["provenance"]["changes"]}
        self.assertEqual(paths, {"values.rate", "on.retire", "decks.event"})
        self.refused("simulate --set values.rtae=1 --edition events.json", "Did you mean 'rate'?")

    def test_a_decision_that_only_one_side_has_is_compared_and_replayed(self):
        words = "compare --edition classic --a random --against random --games 24 --out run.json --set-b"
        self.lifesim(words, "on.retire=choose tip { no { } yes { collect 1 } }")
        taken = {event["taken"] for game in range(8)
                 for event in self.results(f"replay run.json --arm 1 --game {game}")["events"]
                 if event.get("decision") == "tip"}
        self.assertEqual(taken, {0, 1})

    def test_values_are_swept_and_tuned(self):
        edition = self.lottery()
        lineup = "--lineup standard:lottery=play,standard"
        points = self.results(f"sweep --edition {edition} {lineup} --vary values.price=0..20k:10k --games 4000 "
                              "--metric players.0.score")["points"]
        for point, score in zip(points, (10000, 0, -10000), strict=True):
            self.assert_agrees(point["metric"], score)
        halves = self.results(f"sweep --edition {edition} --vary values.price=1.0..2.0 --games 2")["points"]
        self.assertEqual(len(halves), 11)
        tuned = self.results(f"tune --edition {edition} {lineup} --vary values.price=0..20000 --games 2000 "
                             "--metric players.0.score --target 2000")
        self.assertLess(abs(tuned["values"][0]["to"] - 8000), 1000)

    def test_detail_credits_money_to_its_kind_or_card(self):
        detail = self.results(f"simulate --edition {self.lottery()} --lineup random --detail --games 4000")["detail"]
        money = {source["source"]: source["players"][0]["per_game"] for source in detail["money"]}
        self.assert_agrees(money["kiosk"], 2500)
        taken = {option["option"]: option["players"][0]["taken"] for option in detail["options"]}
        self.assert_agrees(taken["play"], 0.5)
        results = self.results(f"simulate --edition life-2013 --lineup random --detail --games {FEW}")
        totals = {source["source"]: source["players"][0]["total"] for source in results["detail"]["money"]}
        self.assertEqual(totals["actions: pay-30k"] % 30000, 0)
        self.assertLess(totals["actions: pay-30k"], 0)
        self.assertAlmostEqual(sum(totals.values()) / FEW, results["players"][0]["score"]["value"], places=3)

    def test_advise_weighs_an_own_decision(self):
        position = self.write("position.json", {
            "format": 1, "edition": self.lottery(), "to_move": 2, "decision": "lottery",
            "players": [{"space": "end", "cash": 1}, {"space": "kiosk", "cash": 0}]})
        options = self.results("advise --games 4000", position)["options"]
        shares = {option["option"]: option["win_share"] for option in options}
        self.assertEqual(shares["skip"]["value"], 0)
        self.assert_agrees(shares["play"], 0.1)

    def test_an_amount_past_the_limits_names_a_game_that_replays_up_to_it(self):
        words = f"--edition {self.lottery()} --lineup standard --set"
        change = "kinds.kiosk.effect=collect 5; collect cash * 1e9 + price"
        self.refused(f"simulate {words}", "kinds.kiosk.effect", "an amount of 5000005000", "--game", more=[change])
        texts = [event["text"] for event in self.results(f"replay --game 0 {words}", change)["events"]]
        self.assertEqual(texts[-2], "receives 5 (kiosk)")
        self.assertIn("past the limits", texts[-1])

    def test_a_replay_that_is_stopped_counts_the_turns_before(self):
        change = "on.turn=if seat == 2 { collect (cash + 2) * 1e9 }"
        results = self.results(f"replay --game 0 --edition {self.lottery()} --lineup standard,standard --set", change)
        self.assertEqual((results["turns"], results["unfinished"]), (1, True))

    def test_options_show_the_numbers_that_cards_have_now(self):
        effect = "take d; for x in my d { x.v -= 100 }; take d; choose sell: x in my d { collect x.v }"
        edition = self.write("changing.json", {
            "format": 1, "game": "track", "rules": {"max_players": 1, "spinner": 1, "start_cash": 0},
            "decks": {"d": [{"id": "a", "v": 2, "w": 7, "count": 2}]}, "on": {"end": "collect d.w"},
            "board": [{"id": "0", "kind": "start"}, {"id": "1", "kind": "plain", "effect": effect},
                      {"id": "2", "kind": "retire"}]})
        events = self.results(f"replay --game 0 --edition {edition}")["events"]
        options = [event["options"] for event in events if "options" in event]
        self.assertEqual(options, [["a (v -98, w 7)", "a (v 2, w 7)"]])
        self.assertIn("keeps the d card a (v 2 at first, w 7)", [event["text"] for event in events])

    def test_the_audit_covers_own_decks_decisions_and_values(self):
        quickly = "--strategy standard --vary rules.start_cash=0"
        audit = self.results(f"audit --edition life-2013 --games {FEW} {quickly}")
        decks = {card["subject"] for card in audit["cards"]}
        self.assertEqual(decks, {"actions", "careers", "college_careers", "houses"})
        self.assertIn("buy_house", {decision["name"] for decision in audit["decisions"]})
        self.assertTrue(any(rule["name"].startswith("values.bonus") for rule in audit["rules"]))
        audit = self.results(f"audit --edition life-1977 --games {FEW} {quickly}")
        self.assertEqual({fork["subject"] for fork in audit["forks"]}, {"2", "41", "70"})

    def test_every_study_runs_on_the_printings_alike_on_any_threads_and_reports_again(self):
        for name in PRINTINGS:
            for words in (f"simulate --games {FEW}", f"compare --a standard --b random --games {FEW}",
                          "tournament --players 2 --games 48", "sweep --boards 2 --games 24", "replay --game 3",
                          "advise --game 3 --decision 4 --games 24",
                          "simulate --lineup search:rollouts=2,random --games 2"):
                with self.subTest(name=name, words=words):
                    one = self.result(f"{words} --edition {name} --threads 1 --out run.json")
                    two = self.result(f"{words} --edition {name} --threads 2")
                    self.assertEqual(without_run(two), without_run(one))
                    report = self.lifesim("report run.json").stdout
                    self.assertEqual("Stand-in" in report, name == "life-2013")
                    self.assertEqual(json.loads(self.read("run.json"))["results"], one["results"])


class Bankrupts(CommandTest):
    def test_a_bankrupt_is_last_in_every_column_and_never_leads(self):
        effect = "if seat == 1 { go bankrupt } else { pay 100 * seat }"
        board = [{"id": "go", "kind": "start"}, {"id": "debt", "kind": "plain", "effect": effect}]
        board += [{"id": str(number), "kind": "plain"} for number in range(8)] + [{"id": "end", "kind": "retire"}]
        rules = {"max_players": 3, "spinner": 1, "start_cash": 0}
        self.write("debts.json", {"format": 1, "game": "track", "rules": rules, "board": board})
        words = "simulate --edition debts.json --lineup standard,standard,standard --seating fixed --games 1"
        columns = ["rank", "margin", "halfway.rank", "halfway.standing"]
        for engine in ("scalar", "lanes"):
            self.lifesim(f"{words} --engine {engine} --games-out games.csv --columns {','.join(columns)}")
            rows = [[int(row[key]) for key in columns] for row in csv.DictReader(self.read("games.csv").splitlines())]
            self.assertEqual(rows, [[3, -1, 3, 0], [1, 100, 1, -200], [2, -100, 2, -300]])
        stage = self.results(f"{words} --detail")["detail"]["lead"][1]
        self.assertEqual([player["standing"]["value"] for player in stage["players"]], [0, -200, -300])
        self.assertEqual(stage["leader_wins"]["value"], 1)
        seats = self.results(words.replace("simulate", "replay"))["seats"]
        self.assertEqual([seat["win_share"] for seat in seats], [0, 1, 0])
