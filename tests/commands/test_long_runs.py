"""Interrupts, checkpoints, shards, MPI and limits on resources."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest

from support import PROGRAM, ROOT, SANITIZED, CommandTest, needs_speed, without_run

STUDIES = (
    "simulate --edition classic --detail --games 1003",
    "compare --a college --b random --set-b rules.start_cash=0 --games 1003",
    "tournament --edition trouble --strategies greedy,random,bully --games 503",
    "sweep --vary rules.start_cash=0..200:100 --games 503",
    "sweep --boards 4 --games 5",
)


class Resuming(CommandTest):
    def wait_for_save(self, process, unlike=None):
        path = self.folder / "progress"
        while process.poll() is None and (not path.exists() or path.read_text() == unlike):
            time.sleep(0.005)

    def test_an_interrupt_leaves_a_partial_result_of_the_first_games(self):
        for interrupt in (signal.SIGINT, signal.SIGTERM):
            process = self.start("simulate --games 1000000M --checkpoint progress --out part.json")
            self.wait_for_save(process)
            process.send_signal(interrupt)
            out, errors = process.communicate()
            self.assertIn("Partial result", out)
            self.assertIn("Run the same command again to carry on from progress", errors)
            self.assertEqual(process.returncode, 130)
            part = json.loads(self.read("part.json"))
            self.assertIs(part["partial"], True)
            self.assertEqual(part["results"], self.results("simulate --games", part["results"]["games"]))
            (self.folder / "progress").unlink()

    @needs_speed
    def test_a_stopped_tournament_has_played_every_table(self):
        def has_unplayed_tables():
            return "\n0 0\n" in self.read("progress")

        process = self.start("tournament --games 1000000M --checkpoint progress --json")
        self.wait_for_save(process)
        for _ in range(60):
            if has_unplayed_tables():
                self.wait_for_save(process, unlike=self.read("progress"))
        process.terminate()
        last = json.loads(process.communicate()[0])["results"]["ranking"][-1]
        self.assertEqual((last["strategy"], last["best_rank"]), ("random", last["worst_rank"]))

    def test_every_command_can_be_interrupted(self):
        self.write(
            "c.json",
            {
                "format": 1,
                "checks": [
                    {
                        "simulate": {"games": "1000000M", "lineup": "random,random"},
                        "metric": "players.0.win_share",
                        "within": [0.5, 1],
                    }
                ],
            },
        )
        endless = "--games 1000000M"
        for words in (
            f"compare --a college --b career {endless}",
            f"tournament {endless}",
            f"audit {endless}",
            f"sweep --boards 100 {endless}",
            f"sweep --vary rules.start_cash=1..99:1 {endless}",
            f"tune --strategy expert --to tuned.json {endless}",
            f"advise --decision 0 {endless}",
            f"tune --vary rules.start_cash=0..9 {endless}",
            "compare --a search:rollouts=100000 --b college --engine scalar",
            "check c.json",
            "bench",
            "simulate --edition trouble --lineup search:rollouts=100000,greedy",
        ):
            with self.subTest(words):
                process = self.start(words, "--json", "--threads", 2)
                while process.poll() is None and len(os.listdir(f"/proc/{process.pid}/task")) < 2:
                    time.sleep(0.005)
                process.send_signal(signal.SIGINT)
                out, errors = process.communicate()
                self.assertEqual(process.returncode, 130)
                self.assertRegex(errors, "stopped. .*(--checkpoint FILE|cannot carry on)")
                result = json.loads(out)
                self.assertIs(result["partial"], True)
                if "--to" in words:
                    written = json.loads(self.read("tuned.json")) if (self.folder / "tuned.json").exists() else None
                    has_moved = any(value["from"] != value["to"] for value in result["results"]["values"])
                    self.assertEqual(written, result["results"]["file"] if has_moved else None)

    @needs_speed
    def test_twenty_kills_change_nothing(self):
        speed = self.result("simulate --games 1M")["run"]["games_per_second"]
        words = f"simulate --games {6 * speed}"
        moments = random.Random(1)
        for _ in range(20):
            process = self.start(words, "--checkpoint", "progress", "--threads", moments.randint(1, 5))
            time.sleep(moments.choice((0.05, 0.2, 0.3, 1.2)) * moments.uniform(0.5, 1.1))
            process.kill()
            process.communicate()
        self.assertTrue((self.folder / "progress").exists())
        self.assertEqual(without_run(self.result(words, "--checkpoint", "progress")), without_run(self.result(words)))

    def test_every_study_resumes_from_part_way(self):
        for words in (
            "compare --a college --b random --precision 0.6%",
            "tournament --games 30k",
            "sweep --vary rules.start_cash=0..900:100 --games 3k",
            "sweep --boards 40 --games 1k",
        ):
            with self.subTest(words):
                process = self.start(words, "--checkpoint", "progress", "--threads", 1, "--engine", "scalar")
                self.wait_for_save(process)
                process.kill()
                process.communicate()
                whole = without_run(self.result(words))
                self.assertEqual(without_run(self.result(words, "--checkpoint", "progress")), whole)
                finished = self.result(words, "--checkpoint", "progress")
                self.assertEqual((without_run(finished), finished["run"]["games_per_second"]), (whole, 0))
                (self.folder / "progress").unlink()

    def test_a_checkpoint_carries_on_to_more_games(self):
        for words in (
            "simulate --detail",
            "simulate --precision 2%",
            "compare --a college --b random",
            "sweep --vary rules.start_cash=0,100",
        ):
            with self.subTest(words):
                self.lifesim(words, "--games", 1001, "--checkpoint", "progress")
                longer = self.result(words, "--games", 5003, "--checkpoint", "progress")
                self.assertEqual(without_run(longer), without_run(self.result(words, "--games", 5003)))
                self.refused(f"{words} --games 1001 --checkpoint progress", "already holds")
                (self.folder / "progress").unlink()

    def test_more_games_are_refused_where_they_would_be_other_games(self):
        for words in ("tournament --players 2", "sweep --boards 2", "simulate --shard 2/2"):
            self.lifesim(f"{words} --games 500 --checkpoint progress")
            self.refused(f"{words} --games 900 --checkpoint progress", "Give --games 500")
            (self.folder / "progress").unlink()

    def test_a_wrong_checkpoint_is_refused_and_left_alone(self):
        words = "simulate --games 500 --checkpoint progress"
        self.lifesim(words)
        saved = self.read("progress")
        for text, more, reason in (
            (saved, "--seed 2", "another setup"),
            (saved, "--shard 1/2", "another setup"),
            (saved.replace("500", "501", 1), "", "damaged"),
            (saved[:200], "", "damaged"),
            ("my thesis", "", "not a lifesim checkpoint"),
        ):
            self.write("progress", text)
            self.refused(f"{words} {more}", "progress", reason)
            self.assertEqual(self.read("progress"), text)

    def test_a_checkpoint_in_use_is_refused(self):
        words = "simulate --games 1000000M --threads 1 --checkpoint progress"
        self.wait_for_save(self.start(words))
        self.refused(words, "in use")


class Shards(CommandTest):
    def parts(self, words, count):
        names = [f"part-{index}.json" for index in range(1, count + 1)]
        for index, name in enumerate(names, 1):
            self.assertIs(self.result(words, "--shard", f"{index}/{count}", "--out", name)["partial"], True)
        return names

    def test_seven_shards_in_any_order_make_the_whole(self):
        for words in STUDIES:
            with self.subTest(words):
                names = self.parts(words, 7)
                random.Random(1).shuffle(names)
                self.assertEqual(without_run(self.result("merge", *names)), without_run(self.result(words)))

    def test_parts_that_do_not_fit_are_refused(self):
        self.parts("simulate --games 99", 3)
        self.lifesim("simulate --games 99 --shard 2/3 --seed 2 --out other.json")
        self.lifesim("simulate --games 99 --shard 2/4 --out quarter.json")
        self.lifesim("simulate --games 99 --out whole.json")
        self.write("edited.json", self.read("part-2.json").replace('"tallies": "33 ', '"tallies": "34 '))
        self.write("forged.json", self.read("other.json").replace('"seed": "2"', '"seed": "1"'))
        for middle, *parts in (
            ("forged.json", "damaged"),
            ("", "gap", "2/3"),
            ("part-1.json", "repeats", "1/3"),
            ("other.json", "other.json", "seed"),
            ("quarter.json", "number of shards"),
            ("whole.json", "not a shard"),
            ("edited.json", "damaged"),
        ):
            self.refused(f"merge part-1.json {middle} part-3.json", *parts)


@unittest.skipIf(SANITIZED, "the sanitized build has no MPI program")
class Ranks(CommandTest):
    def mpirun(self, words, ranks=3, more=()):
        allow_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        # Shared memory only, since every rank is on this machine.
        launch = [
            "mpirun",
            "-n",
            str(ranks),
            "--oversubscribe",
            "--bind-to",
            "none",
            "--mca",
            "btl",
            "self,vader",
            *allow_root,
            *more,
        ]
        return subprocess.run(
            [*launch, PROGRAM.with_name("lifesim-mpi"), *words.split()],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            stdin=subprocess.DEVNULL,
        )

    def test_three_ranks_give_the_result_of_one_process(self):
        for words in (*STUDIES, "simulate --precision 0.3% --checkpoint progress", "audit --games 48"):
            with self.subTest(words):
                done = self.mpirun(f"{words} --json")
                self.assertEqual(done.returncode, 0, done.stderr)
                result = json.loads(done.stdout)
                self.assertEqual(result["run"]["ranks"], 3)
                self.assertEqual(without_run(result), without_run(self.result(words.split(" --checkpoint")[0])))

    def test_ranks_need_no_shared_memory(self):
        done = self.mpirun("simulate --games 30k --json", more=("--mca", "osc", "pt2pt"))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(without_run(json.loads(done.stdout)), without_run(self.result("simulate --games 30k")))

    def test_every_rank_plays_the_games_of_an_older_checkpoint(self):
        stored = ROOT / "tests" / "stored" / "release-1"
        shutil.copy(stored / "stopped-simulate.txt", self.folder / "progress")
        words = "simulate --lineup college,career,random --games 20001 --seed 2"
        done = self.mpirun(f"{words} --checkpoint progress --json")
        old = json.loads((stored / "stopped-simulate.json").read_text())
        self.assertEqual(json.loads(done.stdout)["results"]["score_distribution"], old["results"]["score_distribution"])

    def test_a_fault_on_any_rank_is_told_once_and_ends_them_all(self):
        for words in ("simulate --games abc", "simulate --out missing/run.json"):
            done = self.mpirun(words)
            self.assertEqual((done.returncode, done.stderr.count("lifesim: ")), (2, 1), done.stderr)

    def test_the_plain_program_needs_no_mpi(self):
        self.assertNotIn("libmpi", subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout)


class Limits(CommandTest):
    @unittest.skipIf(SANITIZED, "the sanitizers reserve terabytes of address space")
    def test_fewer_threads_are_used_when_memory_is_short(self):
        whole = self.results("simulate --games 200k")
        for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            done = self.lifesim(
                "simulate --games 200k --threads 64 --json", preexec_fn=lambda: resource.setrlimit(kind, (1 << 28,) * 2)
            )
            self.assertIn("of the 64 threads", done.stderr)
            self.assertEqual(json.loads(done.stdout)["results"], whole)
