"""The verdict that opens an audit, its remedies, and --baseline and --only."""

import json

from support import ROOT, CommandTest, needs_speed

SYMMETRIC = ROOT / "tests/studies/cases/symmetric.json"
PLANTED = {
    "decks.jobs.pilot.amount=1900": ("cards", "jobs", "pilot"),
    "decks.jobs.vet.amount=500": ("cards", "jobs", "vet"),
    "board.tips.amount=500": ("route", "", "career"),
    "board.dale.amount=1900": ("fork", "crossing", "hill"),
    "values.permit_price=1900": ("option", "permit", "yes"),
}


def identity(fault):
    return fault["topic"], fault["subject"], fault["item"]


class AuditTest(CommandTest):
    def audit(self, *changes, games=4800, more="", edition=SYMMETRIC, strategy="standard"):
        """A named strategy spares the learning."""
        words = f"audit --games {games} --strategy {strategy} {more} --edition"
        return self.results(words, edition, *(f"--set={each}" for each in changes))


class Verdict(AuditTest):
    @needs_speed
    def test_a_symmetric_edition_is_clean(self):
        audit = self.audit(strategy="learned")
        self.assertEqual((audit["status"], audit["faults"], audit["dead"]), ("clean", [], []))
        subjects = [mark["subject"] for mark in audit["scorecard"]]
        self.assertEqual(subjects, ["Seats", "Routes", "Cards", "Skill", "Length", "Comebacks"])

    def test_a_few_games_are_not_called_clean(self):
        self.assertEqual(self.audit(games=24)["status"], "undecided")

    @needs_speed
    def test_a_planted_fault_comes_first_and_its_remedy_removes_it(self):
        only = "--only routes,forks,cards,decisions"
        for change, wanted in PLANTED.items():
            with self.subTest(change):
                first = self.audit(change, more=only)["faults"][0]
                self.assertEqual(identity(first), wanted)
                self.assertTrue(first["remedy"]["closes"])
                mended = self.audit(change, *first["remedy"]["set"], more=f"--seed 2 {only}")
                self.assertEqual(mended["faults"], [])

    def test_a_remedy_is_printed_in_the_editions_currency(self):
        words = "audit --games 2400 --strategy standard --only cards --set decks.jobs.pilot.amount=1900 --out a.html"
        text = self.lifesim(words, "--out", "a.md", "--edition", SYMMETRIC).stdout
        self.assertIn("The Pilot job card is too strong", text)
        self.assertIn("Lowering the amount of Pilot from €1,900 to €", text)
        self.assertIn("--set decks.jobs.pilot.amount=", text)

    @needs_speed
    def test_classic_houses_want_selling_back_and_car_insurance_is_dead(self):
        more = "--only cards,decisions --players 3 --vary rules.house_resale_percent=0..100"
        audit = self.audit(edition="classic", games=9600, more=more, strategy="expert")
        houses = next(fault for fault in audit["faults"] if fault["subject"] == "house")
        self.assertRegex(" ".join(houses["remedy"]["set"]), r"rules.house_resale_percent=(8\d|9\d|100)\b")
        dead = {identity(part): part["label"] for part in audit["dead"]}
        self.assertIn(("option", "auto_insurance", "yes"), dead)
        self.assertEqual(dead["cards", "salary", "salary-20k"], "The $20,000 salary card")

    def test_a_branch_is_dead_only_when_it_is_worse(self):
        """The players always take the first branch, whatever lies on the other."""
        self.assertEqual(self.audit(games=480, more="--only forks")["dead"], [])
        dead = self.audit("board.dale.amount=-2000", games=480, more="--only forks")["dead"]
        self.assertEqual([identity(part) for part in dead], [("fork", "crossing", "dale")])

    @needs_speed
    def test_a_route_that_turns_with_the_player_count_is_called_so(self):
        """A worker has 3,000 less, and gains 1,500 for each rival: level with three players."""
        tips = "board.tips.effect=collect 1500 * (players - 3) + 1000 + 500 * mod(spin() + 2, 4)"
        audit = self.audit("board.tips.kind=plain", "board.tips.stop=true", tips, more="--only routes")
        (route,) = audit["player_counts"]
        self.assertEqual((route["turns"], route["better"]), (True, "career"))
        gaps = {size["players"]: size["gap"] for size in route["gaps"]}
        self.assertLess(gaps[2]["high"], 0)
        self.assert_agrees(gaps[3], 0)
        (route,) = self.audit("board.tips.amount=0", more="--only routes")["player_counts"]
        self.assertFalse(route["turns"])

    def test_a_trial_that_passes_a_limit_is_no_error(self):
        """Twenty times this amount is more than an effect may pay."""
        wage = "kinds.wage.effect=collect this.amount * 100000 + this.shift"
        audit = self.audit(wage, "board.tips.amount=900", games=48)
        self.assertEqual(identity(audit["faults"][0]), ("route", "", "career"))

    def test_games_that_never_end_come_first(self):
        audit = self.audit("rules.max_turns=4", edition="trouble", games=24, strategy="greedy")
        self.assertEqual((audit["status"], audit["faults"][0]["topic"]), ("faults", "unfinished"))


class Only(AuditTest):
    def test_it_gives_those_sections_with_the_same_figures(self):
        whole, part = self.audit(games=96), self.audit(games=96, more="--only cards,length")
        self.assertEqual({"seats", "routes", "forks", "decisions", "skill", "rules"} & set(part), set())
        self.assertEqual([mark["subject"] for mark in part["scorecard"]], ["Cards", "Length"])
        for alone, among_all in zip(part["cards"], whole["cards"], strict=True):
            self.assertEqual(alone["difference"], among_all["difference"])

    def test_each_section_reports_alone(self):
        for section in "seats routes forks cards decisions skill length comebacks money landings rules".split():
            self.lifesim(f"audit --games 2 --strategy standard --only {section} --out a.html --edition", SYMMETRIC)

    def test_an_unknown_section_is_refused(self):
        self.refused("audit --only crads", "--only", "'cards'")


class Baseline(AuditTest):
    def moves(self, *changes, **how):
        baseline = self.audit(*changes, more=f"--baseline {SYMMETRIC} --only routes,forks,cards", **how)["baseline"]
        return baseline["changes"], {figure["metric"]: figure for figure in baseline["figures"]}

    def test_an_edition_against_itself_has_not_moved(self):
        changes, figures = self.moves(games=100)
        self.assertEqual(changes["values"], [])
        self.assertEqual({(each["change"]["value"], each["clear"]) for each in figures.values()}, {(0, False)})

    def test_the_batches_play_the_same_games(self):
        alone, batched = self.audit(games=100), self.audit(games=100, more=f"--baseline {SYMMETRIC}")
        for key in ("seats", "cards", "rules", "overview"):
            self.assertEqual(alone[key], batched[key])

    def test_what_got_worse_comes_first_and_the_error_is_paired(self):
        changes, figures = self.moves("board.grant.amount=2500", games=960)
        self.assertEqual([value["path"] for value in changes["values"]], ["board.grant.amount"])
        first = next(iter(figures.values()))
        self.assertEqual((first["metric"], first["judgement"]), ("routes.difference", "worse"))
        self.assertAlmostEqual(first["change"]["value"], first["after"]["value"] - first["before"]["value"])
        route = self.moves("board.grant.amount=1050", games=960)[1]["routes.difference"]
        self.assertLess(route["change"]["se"], route["after"]["se"] / 2)

    def test_a_mended_edition_reads_as_better(self):
        self.write("old.json", {"format": 1, "extends": str(SYMMETRIC), "set": {"decks.jobs.pilot.amount": 4000}})
        words = "audit --games 960 --strategy standard --only cards --baseline old.json --out a.json --out a.html"
        text = self.lifesim(words, "--edition", SYMMETRIC).stdout
        self.assertRegex(text, r"(?s)What changed.*decks.jobs.pilot.amount.*Spread of the job cards.*better.*Nothing")
        self.assertEqual(self.lifesim("report a.json").stdout, text)
        result = json.loads(self.read("a.json"))
        del result["results"]["baseline"]
        self.refused("report " + self.write("cut.json", result), "damaged")

    def test_another_game_or_a_smaller_table_is_refused(self):
        self.refused("audit --edition classic --baseline trouble", "--baseline", "an edition of trouble")
        self.write("two.json", {"format": 1, "extends": "classic", "set": {"rules.max_players": 2}})
        self.refused("audit --edition classic --baseline two.json", "--baseline", "--players 2")
