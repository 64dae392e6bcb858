"""Rules that are Python functions, and runs that share the process with other Python code."""

import contextlib
import io
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import lifesim
from test_commands import PackageTest

ENDLESS = 10**12


def player(**decide):
    return {"name": "mine", "decide": decide}


def play(rule, decision="raffle", **options):
    return lifesim.simulate(lineup=[player(**{decision: rule}), "career"], **{"games": 96, **options})


class Rules(PackageTest):
    def test_a_function_plays_the_games_of_the_rule_that_it_copies(self):
        for edition, decision, text, function in [
            ("spongebob", "raffle", "ticket.expected > ticket.price",
             lambda f: f["ticket.expected"] > f["ticket.price"]),
            ("spongebob", "home", "card.rent - card.value", lambda f: f["card.rent"] - f["card.value"]),
            ("classic", "fork", "branch.spaces", lambda f: f["branch.spaces"]),
            ("classic", "fork", "first", lambda f: 7),
            ("life-2013", "fork", "branch.spaces", lambda f: f["branch.spaces"]),
        ]:
            expected = play(text, decision, edition=edition).json["results"]
            self.assertNotEqual(expected, play("random", decision, edition=edition).json["results"])
            for threads in (None, 3):
                with self.subTest(text, edition=edition, threads=threads):
                    played = play(function, decision, edition=edition, threads=threads)
                    self.assertEqual(played.json["results"], expected)

    def test_every_fact_of_every_decision_can_be_read(self):
        for edition in ("spongebob", "classic", "trouble", "life-1977", "life-2013"):
            seen = []
            decisions = lifesim.strategy_show("random", edition=edition).json["decide"]
            reader = player(**dict.fromkeys(decisions, lambda facts: seen.append(dict(facts)) or 1))
            lifesim.simulate(edition=edition, lineup=[reader, "random"], games=4)
            self.assertEqual({facts["players"] for facts in seen}, {2}, edition)

    def test_its_exception_reaches_the_caller_from_any_thread(self):
        for threads in (1, 3):
            with self.assertRaises(ZeroDivisionError):
                play(lambda facts: 1 / 0, threads=threads, games=ENDLESS)

    def test_mistakes_are_named(self):
        kept = []
        play(lambda facts: kept.append(facts) or True)
        for mistake, *parts in [
            (lambda: play(lambda facts: None), "decide.raffle", "returned None", "True or False"),
            (lambda: play(lambda facts: "no"), "returned 'no'"),
            (lambda: play(lambda facts: float("nan"), "home"), "returned nan", "Return a number"),
            (lambda: play(lambda facts: facts["csh"]), "no fact 'csh'", "'cash'"),
            (lambda: play(lambda facts: facts["card.rent"]), "no fact 'card.rent'"),
            (lambda: play(bool, "rafle"), "rafle", "'raffle'"),
            (lambda: kept[0]["cash"], "after it returned"),
            (lambda: lifesim.replay(play(lambda facts: True), game=0), "made by Python"),
            (lambda: lifesim.strategy_show(player(raffle=bool)), "decide.raffle"),
            (lambda: play(lambda facts: True, checkpoint="run.checkpoint"), "checkpoint", "Python function"),
        ]:
            with self.subTest(parts), self.assert_refused(*parts):
                mistake()


class Running(PackageTest):
    def test_two_threads_play_at_once(self):
        # Each run goes on until both have shown progress, which one that held the GIL would never let happen.
        both = threading.Barrier(2, timeout=120)

        def meet(stage, done):
            both.wait()
            raise StopIteration

        with ThreadPoolExecutor(2) as pool:
            runs = [pool.submit(lifesim.simulate, games=ENDLESS, threads=1, progress=meet) for _ in range(2)]
            self.assertEqual([type(run.exception()) for run in runs], [StopIteration] * 2)

    def test_threads_keep_their_own_dicts(self):
        def cash_played(cash):
            result = lifesim.simulate(edition={"extends": "spongebob", "set": {"rules.start_cash": cash}}, games=24)
            return result.json["setup"]["edition"]["content"]["rules"]["start_cash"]

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(cash_played, range(8))), list(range(8)))

    def test_ctrl_c_stops_the_run_and_keeps_its_files(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            lifesim.simulate(games=ENDLESS, out="run.json", progress=lambda *_: os.kill(os.getpid(), signal.SIGINT))
        saved = json.loads(self.read("run.json"))
        self.assertTrue(saved["partial"] and saved["results"]["games"] > 0)

    def test_a_bar_is_drawn_and_cleared_only_where_it_is_seen(self):
        for is_terminal in (True, False):
            errors = io.StringIO()
            errors.isatty = lambda: is_terminal
            with contextlib.redirect_stderr(errors), mock.patch("time.monotonic", itertools.count().__next__):
                lifesim.simulate(games=24)
            self.assertRegex(errors.getvalue(), r"\rplaying \[#{30}\] 100%, 0 s left\r +\r$" if is_terminal else "^$")

    def test_python_can_exit_during_a_run_and_needs_no_pandas(self):
        script = (
            "import sys, threading; sys.modules['pandas'] = sys.modules['numpy'] = None; import lifesim\n"
            "playing = threading.Event()\n"
            "options = dict(games=1e12, lineup=[{'decide': {'raffle': lambda facts: playing.set() or 1}}])\n"
            "threading.Thread(target=lifesim.simulate, kwargs=options, daemon=True).start(); playing.wait()"
        )
        done = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
