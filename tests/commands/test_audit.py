import resource
import unittest

from support import SANITIZED, CommandTest


class Audit(CommandTest):
    def audit(self, edition, *more):
        source = edition if isinstance(edition, str) else self.write("edition.json", edition)
        players = () if "--strategy" in more else ("--strategy", "expert")  # which spares the learning
        words = "audit --vary rules.start_cash=0 --edition"  # which spares the search for remedies
        return self.results(words, source, "--games", 240 if SANITIZED else 2400, *players, *more)

    def assert_first(self, results, topic, words):
        self.assertEqual(results["faults"][0]["topic"], topic)
        self.assertEqual(results["findings"][0]["topic"], topic, results["findings"][0]["text"])
        self.assertIn(words, results["findings"][0]["text"])

    def test_ten_times_the_salary_comes_first(self):
        for card, name in (("lifeguard", "Lifeguard"), ("doctor", "Doctor"))[: 1 if SANITIZED else 2]:
            results = self.audit("spongebob", "--set", f"decks.career.{card}.salary*=10")
            self.assert_first(results, "cards", f"strongest career card is {name}")

    def test_ten_times_a_classic_salary_comes_first(self):
        results = self.audit("classic", "--set", "decks.salary.salary-60k.salary*=10")
        self.assert_first(results, "cards", "strongest salary card is $600,000 (salary-60k)")

    def test_a_route_that_always_loses_comes_first(self):
        self.assert_first(
            self.audit("classic", "--set", "rules.college_loans=400"), "route", "career route beats college"
        )

    def test_a_ruinous_branch_comes_first(self):
        for first_space in ("49", "92")[: 1 if SANITIZED else 2]:
            edition = self.edition("classic")
            row = [space["id"] for space in edition["board"]].index(first_space)
            ruin = [{"id": f"ruin-{step}", "kind": "pay", "amount": 10_000_000} for step in range(10)]
            ruin[0]["id"], edition["board"][row]["id"] = first_space, "after-ruin"
            edition["board"][row:row] = ruin
            self.assert_first(self.audit(edition), "fork", f"the long road (spaces {first_space} to")

    def test_a_trap_that_many_step_over_comes_first(self):
        traps = [
            f"--set=board.{space}.{change}" for space in range(92, 96) for change in ("kind=pay", "amount=5000000")
        ]
        self.assert_first(self.audit("classic", *traps), "fork", "(spaces 92 to 95) is worse")

    def test_an_expert_worse_than_random_is_not_called_skill(self):
        self.write(
            "fool.json",
            {"format": 1, "game": "spongebob", "decide": {"career": "-card.salary", "job_swap": "-card.salary"}},
        )
        skill = next(f for f in self.audit("spongebob", "--strategy", "fool.json")["findings"] if f["topic"] == "skill")
        self.assertIn("misplays", skill["text"])

    def test_a_fork_behind_a_later_branch_is_reached(self):
        edition = self.edition("spongebob")
        retire = edition["board"].pop()
        edition["board"] += [
            {"id": "outer", "kind": "plain", "next": [retire["id"], "inner"]},
            {"id": "inner", "kind": "plain", "next": [retire["id"], "bonus"]},
            {"id": "bonus", "kind": "pay_day"},
            retire,
        ]
        forks = {fork["subject"]: fork for fork in self.audit(edition)["forks"]}
        self.assertLess(abs(forks["outer"]["score_change"]["value"]), 50)
        self.assertGreater(forks["inner"]["score_change"]["low"], 200)

    def ladder(self, forks, spaces):
        """Every fork's first branch retires. Only the last one's second leads to money."""
        edition = self.edition("classic")
        edition["rules"]["occupied"] = "share"
        edition["board"] = [
            {"id": "college", "kind": "start_college", "next": "job"},
            {"id": "career", "kind": "start_career"},
            {"id": "job", "kind": "job_search"},
            *({"id": f"f{fork}", "kind": "plain", "next": ["end", f"f{fork + 1}"]} for fork in range(forks)),
            *({"id": f"f{forks + step}", "kind": "collect", "amount": 900_000} for step in range(spaces)),
            {"id": "end", "kind": "retire"},
        ]
        return self.write("ladder.json", edition)

    def test_a_fork_behind_160_others_is_reached(self):
        """Ten spaces cannot be stepped over, and one of them outweighs the rest of the game."""
        forks = self.results("audit --games 24 --strategy college --edition", self.ladder(161, 10))["forks"]
        self.assertEqual((forks[-1]["subject"], forks[-1]["win_share"]["value"]), ("f160", 1))
        self.assertGreater(forks[-1]["score_change"]["value"], 800_000)

    @unittest.skipIf(SANITIZED, "the sanitizer reserves terabytes")
    def test_the_largest_board_fits_in_256_megabytes(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

        words = "audit --games 2 --threads 2 --strategy college --edition"
        self.lifesim(words, self.ladder(10, 4082), preexec_fn=limit)

    def test_what_was_not_measured_is_listed(self):
        words = f"audit --games 24 --strategy expert --edition {self.ladder(1, 1)}"
        words += " --set decks.salary.salary-20k.count=0"
        untested = {(item["topic"], item["name"]) for item in self.results(words)["untested"]}
        wanted = {("cards", "house Tudor"), ("cards", "salary salary-20k"), ("decisions", "night_school")}
        self.assertLessEqual(wanted | {("rules", "rules.college_cash")}, untested)
        self.assertNotIn(("decisions", "fork"), untested)
        self.assertRegex(self.lifesim(words + " --only rules").stdout, r"Speeding fine.*changed no game")

    def test_the_overview_is_the_simulation_that_it_names(self):
        overview = self.results("audit --edition classic --games 48 --only length")["overview"]
        lineup = ",".join(player["strategy"] for player in overview["players"])
        alone = self.results("simulate --edition classic --games 48 --lineup", lineup)
        self.assertEqual(overview["players"], alone["players"])

    def test_what_does_not_apply_is_left_out(self):
        trouble = self.results("audit --edition trouble --games 24 --strategy greedy")
        self.assertEqual({"routes", "forks", "cards"} & set(trouble), set())
        self.assertEqual(len(trouble["seats"]), 2 + 3 + 4)
        self.assertNotIn("boards", self.results("audit --edition classic --games 24 --strategy expert"))
        spongebob = self.audit("spongebob")
        self.assertNotIn("fork", [decision["name"] for decision in spongebob["decisions"]])
        for finding in spongebob["boards"]["findings"]:
            self.assertEqual(finding["holds"] + finding["unclear"] + finding["reversed"], 20)

    def test_remedies_are_sought_in_trouble(self):
        """Its cards have an `effect` that is no rule of one's own, and its first seat is favoured with two players."""
        words = "audit --edition trouble --only seats --players 2 --games 2400 --strategy greedy"
        self.assertTrue(self.results(words)["faults"][0]["searched"])

    def test_one_player_or_one_game_still_gives_a_report(self):
        for words in (
            "--set rules.max_players=1 --games 24",
            "--games 1 --strategy expert",
            "--edition trouble --set rules.max_turns=1 --games 24 --strategy greedy",
        ):
            self.assertIn("Verdict", self.lifesim(f"audit {words} --out audit.html").stdout)
