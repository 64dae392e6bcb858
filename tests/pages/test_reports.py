"""Every kind of result in every format."""

import csv
import io
import json

from browser import Browser
from support import ROOT, CommandTest, at_path, needs_speed

KINDS = {
    "simulate": "simulate --edition classic --detail --games 300",
    "one-game": "simulate --edition trouble --detail --games 1",
    "compare": "compare --a college --b career --set-b rules.start_cash=0 --games 300",
    "ranking": "compare --a college --b career --b random --games 300",
    "tournament": "tournament --games 3000",
    "curve": "sweep --vary decks.career.fry-cook.salary=0..900 --games 300",
    "grid": "sweep --vary rules.start_cash=0..900:300 --vary players.0.raffle=yes,no --games 300",
    "boards": "sweep --boards 5 --games 300",
    "tune": "tune --vary decks.career.fry-cook.salary=0..900 --games 24",
    "check": "check checks.json",
    "audit": "audit --edition classic --games 24",
    "audit-trouble": "audit --edition trouble --games 24",
    "advise": "advise --decision 5 --games 300",
    "replay": "replay --game 1",
    "play": "play --lineup you,college --answers 1,0",
    "chances": "replay --game 1 --chances --precision 10%",
    "bench": f"report {ROOT}/tests/stored/results/bench.json",
}
HOSTILE = ["</script><b>x", "=1+1", "a|b", "\x1b[31mred", "Губка 海綿"]


class Reports(CommandTest):
    def make(self, name):
        self.write(
            "checks.json", {"format": 1, "checks": [{"simulate": {}, "metric": "seats.*.score", "within": [0, 9999]}]}
        )
        self.lifesim(KINDS[name], *(f"--out={name}.{ending}" for ending in ("json", "html", "md", "csv")))
        return json.loads(self.read(f"{name}.json"))

    def assert_is_the_json(self, result, path, value):
        stored = at_path(result, path)
        self.assertEqual(value, stored["value"] if isinstance(stored, dict) else stored, path)

    def test_report_repeats_each_format_and_the_csv_is_tidy(self):
        for name in KINDS:
            with self.subTest(name):
                result = self.make(name)
                self.lifesim(f"report {name}.json --out again.html --out again.md --out again.csv")
                for ending in ("html", "md", "csv"):
                    self.assertEqual(self.read(f"again.{ending}"), self.read(f"{name}.{ending}"))
                rows = list(csv.DictReader(io.StringIO(self.read(f"{name}.csv"))))
                self.assertGreater(len(rows), 2)
                for row in rows:
                    self.assertNotIn(None, [*row, *row.values()])
                    if row["path"]:
                        self.assert_is_the_json(result, row["path"], float(row["value"]) if row["value"] else None)

    @needs_speed
    def test_pages_are_sound_on_a_phone(self):
        with Browser() as browser:
            for name in KINDS:
                with self.subTest(name):
                    result = self.make(name)
                    page = browser.open(self.folder / f"{name}.html", width=390)
                    self.assertEqual((page.console_errors, page.requests, page.scrolls_sideways), ([], [], False))
                    self.assertIn(result["run"]["command"], page.text)
                    self.assertGreater(len(page.figures), 2)
                    for path, value, _ in page.figures:
                        self.assert_is_the_json(result, path, value)
                    self.assertEqual("Stand-in" in page.text, name not in ("simulate", "audit"))

    def hostile_edition(self):
        edition = self.edition("spongebob")
        edition["title"] = edition["provenance"]["note"] = HOSTILE[0]
        for card, name in zip(edition["decks"]["pet"], HOSTILE):
            card["name"] = name
        return self.write("hostile.json", edition)

    def test_names_stay_text(self):
        for words in ("audit --games 24 --only cards", "simulate --detail --games 99"):
            terminal = self.lifesim(
                words, "--edition", self.hostile_edition(), "--out=h.html", "--out=h.md", "--out=h.csv"
            ).stdout
            for text in (terminal, self.read("h.html"), self.read("h.md"), self.read("h.csv")):
                self.assertNotIn("\x1b", text)
                self.assertIn(HOSTILE[4], text)
            self.assertNotIn(HOSTILE[0], self.read("h.html") + self.read("h.md"))
            self.assertIn("a\\|b", self.read("h.md"))
            cells = {cell for row in csv.reader(io.StringIO(self.read("h.csv"))) for cell in row}
            self.assertEqual({"'=1+1", "a|b", "=1+1"} & cells, {"'=1+1", "a|b"})
        for words in ("edition show", "replay --edition"):
            self.assertNotIn("\x1b", self.lifesim(words, "hostile.json").stdout)

    @needs_speed
    def test_names_stay_text_in_a_browser(self):
        self.lifesim("audit --games 24 --only cards --out h.html --edition", self.hostile_edition())
        with Browser() as browser:
            page = browser.open(self.folder / "h.html")
        for name in HOSTILE[:3]:
            self.assertIn(name, page.text)

    def test_a_damaged_or_newer_result_is_refused(self):
        text = self.lifesim("simulate --games 99 --json").stdout
        self.refused("report " + self.write("cut.json", text[:3000]), "cut.json", "line")
        self.refused("report " + self.write("other.json", self.edition("classic")), "not a lifesim result")
        for path, key, value, *parts in (
            ("", "format", 2, "newer release"),
            ("", "kind", "horoscope", "newer release"),
            ("results", "seats", [], "results.seats", "damaged"),
            ("results", "games", "many", "results.games", "damaged"),
            ("results.players.0.win_share", "value", 7, "win_share", "damaged"),
        ):
            result = json.loads(text)
            (at_path(result, path) if path else result)[key] = value
            self.refused("report " + self.write("bad.json", result), "bad.json", *parts)
