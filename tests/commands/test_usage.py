"""Bad usage, help, and input past the limits."""

import re
import resource
import shlex

from support import ROOT, SANITIZED, CommandTest, needs_speed

ENDLESS = "--games 1000000M"  # were any game played before the refusal, the test would never end


class BadUsage(CommandTest):
    def test_each_mistake_is_named_with_its_fix(self):
        for words, *parts in (
            ("", "simulate"),
            ("simulat", "Did you mean 'simulate'"),
            ("edition", "edition list"),
            ("edition shwo", "edition show"),
            ("simulate --gam 5", "--gam", "Did you mean '--games'"),
            ("simulate --linup college", "Did you mean '--lineup'"),
            ("simulate -games 5", "--games"),
            ("simulate extra", "'extra'", "unexpected argument"),
            ("simulate games 5", "Did you mean '--games'"),
            ("simulate --games -1", "--games", "too small"),
            ("simulate --games 0", "--games", "too small"),
            ("simulate --games abc", "--games", "not a whole number"),
            ("simulate --games 1.5", "not a whole number"),
            ("simulate --games 1000000000001", "limit"),
            ("simulate --games", "--games", "needs a value"),
            ("simulate --games 1 --games 2", "twice"),
            ("simulate --json=yes", "takes no value"),
            ("simulate --out --json", "--out", "needs a value"),
            ("simulate --out run.txt", ".html"),
            ("simulate --seed -1", "--seed"),
            ("simulate --seed 18446744073709551616", "limit"),
            ("simulate --threads 0", "--threads"),
            ("simulate --precision nan", "not a number"),
            ("simulate --precision 5", "0.5%"),
            ("simulate --seating balance", "Did you mean 'balanced'"),
            ("simulate --engine lane", "Did you mean 'lanes'"),
            ("simulate --edition clasic", "Did you mean 'classic'"),
            ("simulate --lineup college,college,college,college,college", "5 players", "4"),
            ("simulate --lineup colege", "Did you mean 'college'"),
            ("simulate --lineup college,,career", "empty item"),
            ("simulate --lineup college:rafle=no", "Did you mean 'raffle'"),
            ("simulate --lineup college:raffle=cahs>5", "^", "Did you mean 'cash'"),
            ("simulate --edition trouble --lineup college", "greedy"),
            ("simulate --set rules.start_cahs=1", "start_cash"),
            ("simulate --shard 0/3", "--shard"),
            ("simulate --shard 4/3", "--shard"),
            ("simulate --shard 1/3 --precision 1%", "--precision", "whole run"),
            ("simulate --checkpoint c --games-out g.csv", "--checkpoint"),
            ("compare --a college", "--b"),
            ("compare --a college --b career --edition-b classic", "one game"),
            (f"tournament {ENDLESS} --strategies college", "from 2"),
            (f"tournament {ENDLESS} --strategies ,", "empty"),
            (f"tournament {ENDLESS} --players 5", "limit of 4"),
            (f"sweep {ENDLESS}", "--vary"),
            (f"sweep {ENDLESS} --vary rules.start_cash=9..1", "does not rise"),
            (f"sweep {ENDLESS} --vary rules.start_cash=1..9:0", "step"),
            (f"sweep {ENDLESS} --vary rules.start_cash=0:100:10", "FROM..TO:STEP"),
            (f"sweep {ENDLESS} --vary rules.start_cash=1..1e9:1", "limit"),
            (f"sweep {ENDLESS} --vary rules.start_cash=", "values"),
            (f"sweep {ENDLESS} --vary rules.start_cash=1,000..2,000,1", "range"),
            (f"sweep {ENDLESS} --vary rules.start_cash=1,000,2,000", "thousands"),
            (f"sweep {ENDLESS} --vary rules.spinner=10..40", "32"),
            (f"sweep {ENDLESS} --vary players.4.raffle=yes,no", "limit of 3"),
            (f"sweep {ENDLESS} --vary players.0.raffle=yes,nope", "nope"),
            (f"sweep {ENDLESS} --vary rules.start_cash=1,2 --metric players.0.winshare", "players.0.win_share"),
            (f"sweep {ENDLESS} --vary rules.start_cash=1,2 --level 25", "0.25"),
            (f"sweep {ENDLESS} --boards 5 --jitter 20", "20%"),
            (f"sweep {ENDLESS} --vary rules.start_cash=500,1,000", "thousands"),
            (f"sweep {ENDLESS} --vary rules.nosuch=1..10", "--vary rules.nosuch"),
            ("tune --vary rules.start_cash=0..9 --target 0.6", "--metric"),
            ("tune", "nothing to tune"),
            ("tune --strategy college", "no parameter"),
            ("tune --vary rules.occupied=0..1", "not a number"),
            ("advise", "position"),
            ("advise --decision 9999", "decisions"),
            ("replay --games 10 --game 10", "--game"),
            ("report missing.json", "missing.json"),
        ):
            with self.subTest(words):
                self.refused(words, *parts, timeout=120)

    def test_escapes_in_a_mistake_cannot_drive_the_terminal(self):
        for words in ("simulate --lineup", "simulate --edition", "simulate --set", "report", "simulate --out", ""):
            self.assertNotIn("\x1b", self.lifesim(words, "a\x1b[2J", status=2).stderr)


class Help(CommandTest):
    def commands(self):
        return re.findall(r"^  ([a-z]+(?: [a-z]+)?)  +[A-Z]", self.lifesim("--help").stdout, re.MULTILINE)

    def test_the_docs_name_every_command_and_option(self):
        pages = ("commands", "learning", "long-runs", "workbench")
        docs = "".join((ROOT / "docs" / f"{page}.md").read_text() for page in pages)
        self.assertEqual(len(self.commands()), 24)
        for command in self.commands():
            self.assertIn(command.split()[0], docs)
            for option in re.findall(r"^  (--[a-z-]+)", self.lifesim(f"{command} --help").stdout, re.MULTILINE):
                self.assertIn(option, docs)

    @needs_speed
    def test_the_examples_run(self):
        self.lifesim("edition export classic --to my-game")
        self.lifesim("simulate --games 99 --out run.json")
        for part in (1, 2):
            self.lifesim(f"simulate --games 99 --shard {part}/2 --out part-{part}.json")
        self.write("position.json", (ROOT / "tests/fuzz/seeds/position/spongebob.json").read_text())
        self.write("balance.json", {"format": 1, "checks": [{"simulate": {}, "metric": "turns", "within": [1, 999]}]})
        self.write("goals.json", self.read("balance.json"))
        self.write("fair.json", {"format": 1, "extends": "classic"})
        for command in set(self.commands()) - {"bench", "workbench"}:
            text = self.lifesim(f"{command} --help").stdout
            for example in re.findall(r"^  lifesim (.*)", text, re.MULTILINE):
                words = shlex.split(re.sub(r" --games \S+", "", example))
                fewer = ["--games", "80k" if command == "tournament" else "100"] if "\n  --games" in text else []
                self.lifesim("", *words, *([] if command == "replay" else fewer))


def cap_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))


class Limits(CommandTest):
    def past(self, words, *parts):
        self.refused(words, *parts, preexec_fn=cap_memory, timeout=120)

    def test_files_and_nesting(self):
        with open(self.folder / "huge.json", "w") as huge:
            huge.truncate(1 << 30)
        self.write("deep.json", "[" * 1_000_000)
        self.write("wide.json", "[" + "[]," * 1_390_000 + "[]]")
        for words in ("simulate --edition", "simulate --lineup", "check", "report", "merge", "advise", "replay"):
            self.past(f"{words} huge.json", "huge.json", "4 MiB")
            self.past(f"{words} deep.json", "deep.json", "32")
            if not SANITIZED:
                self.past(f"{words} wide.json", "wide.json")
        self.past("simulate --checkpoint huge.json", "huge.json", "limit")

    def test_sizes(self):
        edition = self.edition("spongebob")
        edition["board"][1:1] = [{"id": str(row), "kind": "plain"} for row in range(100_000)]
        self.past("simulate --edition " + self.write("long.json", edition), "4,096")
        self.past("simulate --lineup college:raffle=" + "1+" * 2048 + "1", "4,096")
        self.past("simulate --lineup college:raffle=" + "(" * 33 + "1" + ")" * 33, "32")
        for game, change, limit in (
            ("spongebob", "decks.life.*.count=1000000000", "255"),
            ("spongebob", "rules.start_cash=1000000001", "1,000,000,000"),
            ("spongebob", "rules.max_players=5", "4"),
            ("spongebob", "rules.cards_offered=9", "8"),
            ("classic", "rules.max_players=7", "6"),
            ("classic", "rules.spinner=33", "32"),
            ("classic", "rules.stocks=33", "32"),
            ("classic", "board.48.next=49|50|51|52|56", "4"),
            ("classic", "rules.college_loans=1000000000", "score"),
            ("trouble", "rules.cars=5", "4"),
            ("trouble", "rules.max_turns=1000001", "1,000,000"),
        ):
            with self.subTest(change):
                self.past(f"simulate --edition {game} --set {change}", limit)
