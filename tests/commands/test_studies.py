import json
from xml.etree import ElementTree

from support import GAMES, ROOT, CommandTest, needs_speed, without_run


class Compare(CommandTest):
    def test_a_strategy_differs_from_itself_by_nothing(self):
        for game in GAMES:
            difference = self.results(f"compare --edition {game} --a random --b random --games 200")["difference"]
            for key in ("win_share", "score"):
                self.assertEqual(difference[key], {"value": 0, "se": 0, "low": 0, "high": 0})

    def test_pairing_needs_a_third_of_the_games_or_fewer(self):
        paired = self.results("compare --a college --b college:raffle=no --games 20k")
        apart = [
            self.results(f"simulate --lineup {first},career,college,career --games 20k")["players"][0]["win_share"]
            for first in ("college", "college:raffle=no")
        ]
        self.assertAlmostEqual(paired["difference"]["win_share"]["value"], apart[0]["value"] - apart[1]["value"])
        ratio = (apart[0]["se"] ** 2 + apart[1]["se"] ** 2) / paired["difference"]["win_share"]["se"] ** 2
        self.assertGreaterEqual(ratio, 3)
        self.assertEqual(paired["pairing"]["games_saved"], round(20000 * ratio) - 20000)
        self.assertIn("A (college) wins more often", paired["verdict"])

    def test_it_leads_with_what_moved(self):
        """Spins of 1 to 12 average 6.5 against 5.5, and four players alike win a quarter each under any rules."""
        words = "compare --edition classic --a career --against career,career,career --games 2400"
        results = self.results(f"{words} --set-b rules.spinner=12")
        self.assertEqual(results["moved"][0], "turns")
        self.assertRegex(results["verdict"], r"^Games are 1[2-6]% shorter under rules B.*no clear change")
        results = self.results(f"{words} --set-b rules.spinner=12 --metric turns_per_player --metric tie_rate")
        self.assertEqual(results["moved"][:2], ["turns_per_player", "turns"])
        self.assertRegex(results["verdict"], "^turns_per_player is ")
        results = self.results(f"{words} --set-b rules.start_cash=1000000")
        self.assertEqual(results["moved"], ["score"])
        self.assertRegex(results["verdict"], r"^The score of career under rules B is \d+% higher")
        self.assertEqual(self.results(f"{words} --set-b rules.start_cash=10001")["moved"], [])

    def test_several_are_ranked_as_each_would_be_compared_alone(self):
        words, names = "compare --a career --games 2400", ("random", "expert", "career")
        several = f"{words} --b random --b expert --b career"
        results = self.results(f"{several} --out all.json")
        self.assertEqual(
            [(entry["b"]["strategy"], entry["against_a"]) for entry in results["ranking"]][0], ("expert", "better")
        )
        shares = [entry["b"]["win_share"]["value"] for entry in results["ranking"]]
        self.assertEqual(shares, sorted(shares, reverse=True))
        for entry in results["ranking"]:
            name = names[entry["arm"] - 1]
            alone = self.results(f"{words} --b {name}")
            self.assertNotIn("ranking", alone)
            for key in ("a", "b", "difference"):
                self.assertEqual({**results, **entry}[key], alone[key])
            self.assertAlmostEqual(entry["gain"]["low"], -alone["difference"]["win_share"]["high"])
            seats = self.results(f"replay all.json --arm {entry['arm']}")["seats"]
            self.assertEqual(next(seat["strategy"] for seat in seats if seat["player"] == 0), name)
        self.lifesim(f"{several} --shard 1/2 --out 1.json")
        self.lifesim(f"{several} --shard 2/2 --out 2.json")
        self.assertEqual(self.results("merge 1.json 2.json"), results)
        rows = self.lifesim("compare --a career --b random --b expert --games 1 --games-out -").stdout
        self.assertEqual({"A", "B1", "B2"} - set(rows.replace("\n", ",").split(",")), set())
        self.refused(f"{words} --b random --b random", "twice")
        self.refused("compare --b college --b career --set-b rules.spinner=9", "--a")

    def test_other_rules_apply_to_b_alone(self):
        """A lone classic player who starts with more than they can spend ends with exactly the extra."""
        self.lifesim("edition export classic --set rules.start_cash=9000500 --set rules.max_players=1 --to rich.json")
        poorer = "--edition classic --set rules.max_players=1"
        self.lifesim(f"edition export {poorer} --set rules.start_cash=9000000 --to poor.json")
        for words in (
            f"{poorer} --set rules.start_cash=9000000 --set-b rules.start_cash=9000500",
            "--edition poor.json --edition-b rich.json",
        ):
            score = self.results(f"compare --a career --games 100 {words}")["difference"]["score"]
            self.assertEqual((score["value"], score["se"]), (-500, 0))


class EveryStudy(CommandTest):
    def test_results_do_not_depend_on_threads(self):
        self.write("check.json", {"format": 1, "checks": [{"simulate": {}, "metric": "turns", "within": [74, 75]}]})
        for words in (
            "compare --a college --b random --precision 1.5%",
            "tournament --edition trouble --strategies greedy,random --games 300",
            "sweep --edition classic --vary rules.loan=10000,20000 --vary players.1.stock=yes,no --games 300",
            "sweep --edition trouble --boards 3 --games 50",
            "check check.json",
            "tune --vary decks.career.fry-cook.salary=0..900 --games 48",
            "advise --decision 4 --precision 2%",
            "audit --games 24",
        ):
            with self.subTest(words):
                one, five = (without_run(self.result(words, "--threads", threads)) for threads in (1, 5))
                self.assertEqual(one, five)

    def test_each_point_of_a_sweep_is_that_simulation(self):
        point = self.results("sweep --vary rules.start_cash=0..200:100 --vary players.1.raffle=yes,no --games 300")[
            "points"
        ][4]
        alone = self.results(
            "simulate --set rules.start_cash=100 --lineup college,career:raffle=no,college,career --games 300"
        )
        self.assertEqual((point["at"], point["seats"]), ([100, "no"], alone["seats"]))

    def test_boards_are_counted_and_called_made_up(self):
        words = "sweep --lineup expert,random --boards 5 --games 400"
        results = self.results(words)
        self.assertEqual((results["above"], results["holds"]["value"]), (5, 1))
        self.assertIn("made up", self.lifesim(words).stdout)
        no_finding = self.results("sweep --lineup college --boards 2 --games 9")
        self.assertIsNone(no_finding["holds"]["value"])

    def test_tune_keeps_to_its_range_and_owns_up_to_a_miss(self):
        results = self.results("tune --lineup college,career --vary decks.career.doctor.salary=2000..3000 --games 200")
        self.assertGreaterEqual(results["values"][0]["to"], 2000)
        self.assertFalse(results["reached"])

    def test_compare_says_how_the_rules_differ(self):
        self.assertIn("from 500 to 800", self.lifesim("compare --set-b rules.start_cash=800 --games 9").stdout)

    @needs_speed
    def test_tune_levels_the_routes(self):
        self.lifesim("tune --lineup college,career --vary decks.career.doctor.salary=0..1000 --to fair.json")
        college, career = self.results("simulate --edition fair.json --lineup college,career --seed 99")["players"]
        self.assertLess(abs(college["win_share"]["value"] - career["win_share"]["value"]), 0.01)

    @needs_speed
    def test_a_tuned_strategy_is_ready_to_use(self):
        self.write(
            "shy.json",
            {
                "format": 1,
                "game": "spongebob",
                "extends": "career",
                "parameters": {"margin": {"value": 190, "min": -100, "max": 200}},
                "decide": {"raffle": "ticket.expected > ticket.price + margin"},
            },
        )
        gain = self.results("tune --strategy shy.json --against career --games 10k --to bold.json")["gain"]
        fresh = self.results("compare --a bold.json --b shy.json --against career --games 100k --seed 99")
        self.assertGreater(gain["low"], 0)
        self.assert_agrees(fresh["difference"]["win_share"], gain["value"], errors=6)

    @needs_speed
    def test_bench_signs_every_engine_and_thread_count_alike(self):
        results = self.results("bench --edition spongebob --threads 2")
        self.assertEqual(
            [(case["engine"], case["threads"]) for case in results["cases"]],
            [("scalar", 1), ("scalar", 2), ("lanes", 1), ("lanes", 2)],
        )
        self.assertEqual(len({case["signature"] for case in results["cases"]}), 1)
        self.assertGreater(min(results["spin_ns"], *(case["spins_per_move"] for case in results["cases"])), 0)


class Check(CommandTest):
    PASSES = {
        "name": "passes",
        "simulate": {"lineup": "random,random"},
        "metric": "players.*.win_share",
        "within": [0.4, 0.6],
    }
    FAILS = {**PASSES, "name": "fails <&>", "within": [0.6, 0.7]}
    UNDECIDED = {
        **PASSES,
        "name": "open",
        "simulate": {"lineup": ["random", "random"], "games": 5000},
        "within": [0.5, 0.6],
    }

    def file(self, *checks):
        return self.write("check.json", {"format": 1, "checks": checks})

    def test_a_failure_outranks_undecided(self):
        for checks, status in (
            ([self.PASSES], 0),
            ([self.PASSES, self.UNDECIDED], 3),
            ([self.UNDECIDED, self.FAILS], 1),
        ):
            self.lifesim("check", self.file(*checks), status=status)

    def test_only_an_undecided_check_plays_to_its_cap(self):
        checks = self.results("check", self.file(self.PASSES, self.UNDECIDED), status=3)["checks"]
        self.assertEqual([check["games"] for check in checks], [1440, 5000])

    def test_a_rare_jackpot_is_not_missed(self):
        """One game in 32 x 32 x 2 ends with a billion, so the mean is near 500,000."""
        edition = self.edition("spongebob")
        edition["rules"] |= {"spinner": 32, "ticket_price": 0}
        edition["board"] = [
            {"id": "a", "kind": "start_college", "next": "luck"},
            {"id": "b", "kind": "start_career"},
            {"id": "luck", "kind": "raffle"},
            {"id": "end", "kind": "retire"},
        ]
        edition["decks"]["raffle"] = [{"id": str(prize), "prize": prize, "numbers": [1]} for prize in (0, 10**9)]
        self.write("jackpot.json", edition)
        for seed in range(8):
            options = {"edition": "jackpot.json", "lineup": "career:raffle=yes", "seed": seed}
            check = {"simulate": options, "metric": "players.0.score", "within": [0, 20000]}
            self.lifesim("check", self.file(check), status=1)

    def test_metrics_of_detail(self):
        options = {"detail": True, "games": 500}
        metrics = ("detail.lead.3.leader_wins", "detail.options.1.players.0.taken")
        self.lifesim("check", self.file(*({"simulate": options, "metric": m, "within": [0.3, 1]} for m in metrics)))

    def test_a_share_in_percent_is_refused(self):
        check = {"simulate": {}, "metric": "players.0.win_share"}
        self.refused("check " + self.file({**check, "baseline": 25, "tolerance": 0.1}), "baseline", "0.25")
        self.refused("check " + self.file({**check, "baseline": 0.2, "tolerance": 1}), "tolerance", "0.01")

    def test_junit(self):
        self.lifesim("check --junit out.xml", self.file(self.PASSES, self.FAILS, self.UNDECIDED), status=1)
        cases = ElementTree.fromstring(self.read("out.xml")).iter("testcase")
        self.assertEqual(
            [(case.get("name"), case[0].tag) for case in cases],
            [("passes", "system-out"), ("fails <&>", "failure"), ("open", "error")],
        )

    def test_mistakes_are_refused_before_any_game(self):
        endless = {**self.UNDECIDED, "simulate": {"games": "1000000M"}, "within": [0.25, 0.25]}
        for change, *parts in (
            ({"metric": "players.2.win_share"}, "checks[1].metric", "matches no"),
            ({"metric": "players.0.winshare"}, "players.0.win_share"),
            ({"metric": "games"}, "matches no"),
            ({"within": [0.6, 0.4]}, "checks[1].within"),
            ({"within": [23, 27]}, "0.25"),
            ({"tolerance": 0.1}, "either"),
            ({"simulate": {"linup": "college"}}, "lineup"),
            ({"simulate": {"lineup": "colege"}}, "checks[1].simulate", "college"),
        ):
            self.refused("check " + self.file(endless, {**self.PASSES, **change}), "check.json", *parts, timeout=120)
        self.refused("check " + self.file(), "0 checks")

    def test_recorded_baselines_pass_until_the_game_changes(self):
        (self.folder / "ci").mkdir()
        self.write("ci/mine.json", {"format": 1, "extends": "spongebob", "name": "mine", "set": {}})
        self.write(
            "ci/wanted.json",
            {
                "format": 1,
                "checks": [{"simulate": {"edition": "mine.json"}, "metric": "players.*.score", "tolerance": 300}],
            },
        )
        self.refused("check ci/wanted.json", "--record")
        self.refused("check ci/wanted.json --record ci/wanted.json", "never overwritten")
        self.refused("check ci/wanted.json --record elsewhere.json", "folder")
        self.lifesim("check ci/wanted.json --record ci/recorded.json")
        self.lifesim("check ci/recorded.json")
        self.write("ci/mine.json", {"format": 1, "extends": "spongebob", "set": {"rules.start_cash": 1500}})
        self.lifesim("check ci/recorded.json", status=1)

    @needs_speed
    def test_the_built_in_checks_fail_when_any_salary_doubles(self):
        built_in = json.loads((ROOT / "results" / "balance.json").read_text())["checks"]
        self.lifesim("check", self.file(*built_in))
        for game, deck in (("spongebob", "career"), ("classic", "salary")):
            own = [check for check in built_in if check.get("simulate", {}).get("edition") == game]
            for card in self.edition(game)["decks"][deck]:
                change = {"set": f"decks.{deck}.{card['id']}.salary*=2", "games": "200k"}
                with self.subTest(change):
                    self.lifesim(
                        "check", self.file(*({**c, "simulate": c["simulate"] | change} for c in own)), status=1
                    )
