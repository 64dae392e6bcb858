"""Where results go: streams, links and other people's files, and outputs that fail or block."""

import csv
import fcntl
import json
import os
import resource
import select
import shutil
import signal
import subprocess
import time
import unittest

from support import CommandTest

HEADER = "game,seat,strategy,score,win_share\n"
CHECKS = {"format": 1, "checks": [{"simulate": {"games": 2000}, "metric": "seats.0.win_share", "within": [0, 1]}]}
needs_root = unittest.skipUnless(os.geteuid() == 0, "it gives a file to another user")


class OutputTest(CommandTest):
    def launch(self, words, **how):
        process = subprocess.Popen(self.command(words), cwd=self.folder, **{"stderr": subprocess.PIPE, **how})
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def pipe(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        return reader, writer

    def wait_until_full(self, writer, process):
        while process.poll() is None and select.select([], [writer], [], 0)[1]:
            time.sleep(0.005)


class Streams(OutputTest):
    def test_a_log_is_appended_to(self):
        self.write("c.json", CHECKS)
        (self.folder / "link.json").symlink_to("/dev/stdout")
        for words, part in (
            ("simulate --games 9 --games-out /dev/stdout", HEADER),
            ("simulate --games 9 --games-out /dev/fd/1", HEADER),
            ("simulate --games 9 --games-out log", HEADER),
            ("simulate --games 9 --out link.json", '"kind": "simulate"'),
            ("check c.json --junit /dev/stdout", "<testsuite"),
            ("check c.json --record /dev/stdout", '"checks"'),
            ("edition export trouble --to /dev/stdout", '"board"'),
        ):
            with self.subTest(words):
                self.write("log", "earlier\n")
                with open(self.folder / "log", "a") as log:
                    self.assertEqual(self.launch(words, stdout=log).wait(), 0)
                self.assertTrue(self.read("log").startswith("earlier\n"))
                self.assertIn(part, self.read("log"))

    def test_a_dash_is_standard_output_and_the_summary_moves(self):
        self.write("c.json", CHECKS)
        done = self.lifesim("simulate --lineup college,career --games 9 --games-out -")
        self.assertEqual(len(list(csv.reader(done.stdout.splitlines()))), 1 + 9 * 2)
        self.assertIn("Who wins", done.stderr)
        self.assertTrue(self.lifesim("check c.json --junit -").stdout.rstrip().endswith(">"))
        for words, key in (
            ("simulate --games 9 --out -", "results"),
            ("check c.json --record -", "checks"),
            ("tune --strategy expert --games 9 --to -", "decide"),
            ("edition export trouble --to -", "board"),
        ):
            self.assertIn(key, json.loads(self.lifesim(words).stdout))
        self.refused("simulate --games-out - --out -", "two outputs")
        self.refused("simulate --checkpoint -", "ordinary file")
        self.assertEqual(os.listdir(self.folder), ["c.json"])

    def test_a_pipe_that_does_not_block_gets_everything(self):
        reader, writer = os.pipe()
        fcntl.fcntl(writer, fcntl.F_SETFL, os.O_NONBLOCK)
        process = self.launch("replay --edition trouble --set rules.pegs_needed=20 --json", stdout=writer)
        self.wait_until_full(writer, process)
        os.close(writer)
        with open(reader) as stream:
            text = stream.read()
        self.assertGreater(len(text), 1 << 16)
        self.assertEqual((json.loads(text)["kind"], process.wait()), ("replay", 0))

    def test_an_interrupt_ends_a_wait_for_a_reader(self):
        self.lifesim("replay --edition trouble --set rules.pegs_needed=20 --out long.json")
        for words in ("simulate --games 1000M --games-out - --out kept.json", "report long.json --json"):
            _, writer = self.pipe()
            process = self.launch(words, stdout=writer, stderr=writer)
            self.wait_until_full(writer, process)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(timeout=60), 130)
        self.assertIs(json.loads(self.read("kept.json"))["partial"], True)

    def test_an_interrupt_ends_a_wait_for_a_named_pipe_to_be_opened(self):
        os.mkfifo(self.folder / "pipe.csv")
        process = self.start("simulate --games 9 --out kept.json --out pipe.csv")
        while process.poll() is None and not (self.folder / "kept.json").exists():
            time.sleep(0.005)
        process.terminate()
        self.assertIn("nothing was reading", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 130)

    def test_a_reader_of_games_that_leaves_ends_the_run(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.launch("simulate --games 1000000M --games-out -", text=True, **pipes)
        self.assertEqual(process.stdout.readline(), HEADER)
        process.stdout.close()
        self.assertEqual(process.wait(timeout=60), 4)
        self.assertEqual(process.stderr.read(), "")

    def test_games_named_as_another_format_earn_a_warning(self):
        self.assertIn("is CSV", self.lifesim("simulate --games 9 --games-out g.xlsx").stderr)
        self.assertEqual(self.lifesim("simulate --games 9 --games-out g.csv").stderr, "")
        self.refused("replay g.csv", "not a lifesim result")

    def test_a_closed_standard_output_spoils_no_file(self):
        self.launch("simulate --games 9 --games-out g.csv --out r.json", preexec_fn=lambda: os.close(1)).wait()
        self.assertEqual(len(self.read("g.csv").splitlines()), 1 + 9 * 4)


class Files(OutputTest):
    def test_a_dangling_link_is_followed(self):
        for option, name in (("--out", "a.json"), ("--games-out", "b.csv"), ("--checkpoint", "c")):
            (self.folder / name).symlink_to(f"real-{name}")
            self.lifesim(f"simulate --games 9 {option} {name}")
            self.assertTrue((self.folder / name).is_symlink())
            self.assertTrue(self.read(f"real-{name}"))

    @needs_root
    def test_a_file_keeps_its_owner_and_permissions(self):
        path = self.folder / self.write("theirs.json", "older")
        os.chown(path, 12345, 54321)
        path.chmod(0o640)
        self.lifesim("simulate --games 9 --out theirs.json")
        self.assertEqual((path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777), (12345, 54321, 0o640))

    @needs_root
    def test_a_file_that_cannot_be_replaced_is_written_in_place(self):
        program = shutil.copy(self.command("")[0], self.folder)
        for folder_mode in (0o755, 0o777):
            path = self.folder / self.write("shared.json", "older" * 99999)
            path.chmod(0o666)
            self.folder.chmod(folder_mode)
            words = [program, "simulate", "--games", "9", "--out", path]
            subprocess.run(words, user=12345, group=12345, check=True, stdout=subprocess.DEVNULL)
            self.assertEqual((json.loads(path.read_text())["results"]["games"], path.stat().st_uid), (9, 0))

    def test_a_file_with_two_names_keeps_both(self):
        os.link(self.folder / self.write("one.csv", "older" * 99999), self.folder / "two.csv")
        self.lifesim("simulate --games 5000 --games-out one.csv")
        self.assertEqual(len(self.read("two.csv").splitlines()), 1 + 5000 * 4)
        self.assertEqual(sorted(os.listdir(self.folder)), ["one.csv", "two.csv"])

    def test_a_checkpoint_touches_no_other_file(self):
        self.write("my.lock", "mine")
        self.write("my", "")
        self.lifesim("simulate --games 9 --checkpoint my")
        self.assertEqual((sorted(os.listdir(self.folder)), self.read("my.lock")), (["my", "my.lock"], "mine"))

    def test_an_ending_may_be_in_capitals(self):
        self.lifesim("edition export trouble --to X.JSON")
        self.assertEqual(json.loads(self.read("X.JSON"))["game"], "trouble")
        self.lifesim("edition validate X.JSON")

    def test_a_csv_has_a_byte_order_mark_only_when_it_needs_one(self):
        for name, opening in (("Zoe", b""), ("Zoë", b"\xef\xbb\xbf")):
            self.write(f"{name}.json", {"format": 1, "game": "spongebob", "extends": "career"})
            self.lifesim(f"simulate --lineup {name}.json,career --games 9 --out r.csv --games-out g.csv")
            for file, first in (("r.csv", b"kind,"), ("g.csv", b"game,")):
                data = (self.folder / file).read_bytes()
                self.assertTrue(data.startswith(opening + first), data[:20])
                self.assertIn(name.encode(), data)


class Failures(OutputTest):
    def test_games_that_cannot_be_written_lose_nothing_else(self):
        done = self.lifesim("simulate --games 50k --games-out /dev/full --out ok.json", status=4)
        self.assertIn("/dev/full: cannot write it", done.stderr)
        self.assertIn("Who wins", done.stdout)
        self.assertEqual(json.loads(self.read("ok.json"))["results"], self.results("simulate --games 50k"))

    def test_a_checkpoint_that_cannot_be_saved_loses_nothing_else(self):
        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        done = self.lifesim("simulate --games 50k --checkpoint progress --json", status=4, preexec_fn=little_room)
        self.assertIn("progress: cannot write it", done.stderr)
        self.assertEqual(json.loads(done.stdout)["results"], self.results("simulate --games 50k"))

    def test_a_hang_up_gives_a_result_and_leaves_no_draft(self):
        process = self.launch(
            "simulate --games 1000M --threads 2 --games-out g.csv --out r.json",
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )
        # A run that has finished no game writes nothing, so this waits for rows in the draft.
        while process.poll() is None and not any(draft.stat().st_size > 4096 for draft in self.folder.iterdir()):
            time.sleep(0.005)
        process.send_signal(signal.SIGHUP)
        self.assertEqual((process.wait(), sorted(os.listdir(self.folder))), (130, ["g.csv", "r.json"]))
        games = json.loads(self.read("r.json"))["results"]["games"]
        self.assertEqual(len(self.read("g.csv").splitlines()), 1 + games * 4)

    def test_nohup_is_respected(self):
        process = self.launch(
            "simulate --games 20k --games-out -",
            stdout=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        )
        process.stdout.readline()
        process.send_signal(signal.SIGHUP)
        process.communicate()
        self.assertEqual(process.returncode, 0)


class Safety(OutputTest):
    def test_paths_are_tried_before_the_games(self):
        for option in ("--out", "--games-out", "--checkpoint"):
            self.refused(f"simulate --games 1000000M {option} missing/file.csv", "missing/file.csv", timeout=120)
        self.refused("simulate --out a.csv --games-out ./a.csv", "two outputs")

    def test_no_input_is_overwritten(self):
        self.lifesim("edition export classic --to mine")
        self.lifesim("simulate --games 9 --out run.json")
        (self.folder / "link.csv").symlink_to("mine/board.csv")
        for words in (
            "simulate --edition mine --out mine/edition.json",
            "simulate --edition mine --games-out link.csv",
            "report run.json --out run.json",
            "replay run.json --out run.json",
        ):
            self.refused(words, "never overwritten")

    def test_a_full_disk_leaves_older_files_whole(self):
        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

        for option, name in (("--out", "old.json"), ("--games-out", "old.csv")):
            self.write(name, "older")
            done = self.lifesim(f"simulate --games 999 {option} {name}", status=4, preexec_fn=little_room)
            self.assertIn(f"{name}: cannot write it", done.stderr)
            self.assertEqual(self.read(name), "older")
        self.assertEqual(sorted(os.listdir(self.folder)), ["old.csv", "old.json"])

    def test_a_closed_pipe_ends_quietly_and_the_files_are_still_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            self.command("simulate --games 9 --out run.json"),
            cwd=self.folder,
            stdout=writer,
            stderr=subprocess.PIPE,
            text=True,
        )
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (0, "Wrote run.json.\n"))
        self.assertEqual(json.loads(self.read("run.json"))["results"]["games"], 9)

    def test_no_command_complains_of_a_closed_pipe(self):
        self.write("c.json", {"format": 1, "checks": [{**CHECKS["checks"][0], "within": [0.9, 1]}]})
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words, status in (("replay", 0), ("--help", 0), ("edition export trouble --to -", 0), ("check c.json", 1),
                              ("simulate --games 9 --json", 0), ("simulate --games 9 --games-out - --out r.json", 0)):
            process = self.launch(words, stdout=writer, text=True)
            self.assertNotIn("lifesim: ", process.stderr.read(), words)
            self.assertEqual(process.wait(), status, words)

    def test_each_file_is_confirmed(self):
        self.write("c.json", CHECKS)
        for words in ("learn --games 99 --to f.json", "tune --strategy expert --games 9 --to f.json --json",
                      "simulate --games 9 --games-out f.csv", "simulate --games 9 --checkpoint f.txt",
                      "check c.json --junit f.xml", "check c.json --record f.json", "replay --out f.md"):
            done = self.lifesim(words)
            name = next(word for word in words.split() if word.startswith("f."))
            self.assertIn(f"Wrote {name}.\n", done.stdout + done.stderr)
