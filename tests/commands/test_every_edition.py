"""Commands use only what an edition's game declares."""

from support import CommandTest

FORKED = {
    "format": 1,
    "game": "track",
    "rules": {"max_players": 2, "spinner": 2, "start_cash": 100},
    "values": {"prize": 40, "rate": 0.5, "unused": 0},
    "kinds": {"prize": "collect prize + 8 * rate", "gift": "draw gifts", "gain": "collect this.amount", "nil": "pay 0"},
    "board": [
        {"id": "start", "kind": "start"},
        {"id": "fork", "kind": "gift", "stop": True, "next": ["poor", "rich"]},
        {"id": "poor", "kind": "nil", "stop": True, "next": "end"},
        {"id": "rich", "kind": "prize", "stop": True},
        {"id": "end", "kind": "retire"},
    ],
    "decks": {"gifts": [{"id": name, "kind": "gain", "amount": n, "count": 4} for name, n in (("a", 0), ("b", 20))]},
    "decide": {"fork": "branch.row"},
}


class EveryEdition(CommandTest):
    def test_an_audit_tests_forks_own_decks_and_values_without_routes(self):
        self.write("forked.json", FORKED)
        audit = self.results("audit --edition forked.json --games 480 --out audit.html")
        self.assertNotIn("routes", audit)
        self.assertNotIn("college", self.read("audit.html"))
        self.assertAlmostEqual(audit["forks"][0]["score_change"]["value"], 40 + 8 * 0.5)
        cards = {card["name"]: card["score_change"]["value"] for card in audit["cards"]}
        self.assertAlmostEqual(cards["b"] - cards["a"], 20)
        rules = {rule["name"]: rule["score_change"]["value"] for rule in audit["rules"]}
        self.assertAlmostEqual(rules["values.prize=50"], 10)
        self.assertAlmostEqual(rules["values.rate=0.625"], 1)
        self.assertIn("values.unused", [item["name"] for item in audit["untested"]])

    def test_commands_run_with_their_defaults_on_every_built_in_edition(self):
        for edition in self.result("edition list"):
            for words in ("audit --games 24", "advise --decision 0 --games 24", "sweep --boards 2 --games 24",
                          "tournament --players 2 --games 240", "compare --set-b rules.max_players=4 --games 24"):
                self.lifesim(words, "--edition", edition["name"])

    def test_own_rules_are_shown(self):
        shown = self.lifesim("edition show", self.write("forked.json", FORKED)).stdout
        self.assertRegex(shown, r"rate +0.5")
        self.assertIn("collect prize + 8 * rate", shown)

    def test_an_audit_warns_that_it_sets_the_route(self):
        done = self.lifesim("audit --games 24 --strategy expert:college=yes")
        self.assertIn("sets each player's route", done.stderr)
        self.assertEqual(self.lifesim("audit --games 24 --strategy expert").stderr, "")

    def test_b_may_overwrite_a_setting_without_a_warning(self):
        done = self.lifesim("compare --set rules.start_cash=100 --set-b rules.start_cash=200 --games 24")
        self.assertEqual(done.stderr, "")
