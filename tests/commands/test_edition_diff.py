"""edition diff, and own values whose names are also keys of a row."""

import subprocess

from support import PROGRAM, CommandTest


def own_values(**values):
    return {"format": 1, "extends": "spongebob", "values": values}


class EditionDiffTest(CommandTest):
    def hash_of(self, *words):
        return self.result("edition validate", *words)["hash"]

    def hash_after_pasting(self, a, b):
        text = self.lifesim("edition diff", a, b).stdout
        line = f"'{PROGRAM}' edition validate {a} --json " + "--set " + text.split("\n--set ", 1)[1]
        done = subprocess.run(["bash", "-c", line], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_the_printed_options_make_b_from_a(self):
        changes = {
            "rules.spinner": 12,
            "board.5.kind": "collect",
            "board.5.amount": 7000,
            "board.6.effect": ["collect space.tip  # it's \\ a\ttip", "collect 1"],
            "board.6.tip": 300,
            "board.7.name": "=Bob's \"day\" | off ",
            "decks.house.tudor.price": 1,
            "decks.tile.tile-50k.count": 1,
        }
        b = self.write("b.json", {"format": 1, "extends": "classic", "set": changes})
        for first, second in (("classic", b), (b, "classic")):
            diff = self.result("edition diff", first, second)
            self.assertTrue(diff["complete"], diff)
            self.assertLessEqual(set(changes), {value["path"] for value in diff["values"]})
            self.assertIn(self.hash_of(second), self.hash_after_pasting(first, second))
        by_path = {value["path"]: value for value in diff["values"]}
        self.assertEqual([by_path["rules.spinner"][key] for key in ("from", "to")], [12, 10])
        self.assertEqual([path for path, value in by_path.items() if value["wording"]], ["board.7.name"])

    def test_rows_added_removed_and_reordered(self):
        edition = self.edition("classic")
        edition["board"].insert(6, {"id": "new", "kind": "collect", "amount": 5})
        edition["board"][5]["next"] = ["new"]
        edition["rules"]["spinner"] = 9
        gone = edition["decks"]["house"].pop()
        edition["decks"]["tile"].reverse()
        diff = self.result("edition diff classic", self.write("b.json", edition))
        added = {"path": "board.new", "label": "", "values": {"kind": "collect", "amount": 5}}
        self.assertEqual(diff["added"], [added])
        self.assertEqual([row["path"] for row in diff["removed"]], ["decks.house." + gone["id"]])
        self.assertEqual(diff["reordered"], ["decks.tile"])
        self.assertEqual([value["set"] for value in diff["values"]], ["rules.spinner=9", None])
        self.assertFalse(diff["complete"])
        self.assertIn("1 space added, 1 card removed", self.lifesim("edition diff classic b.json").stdout)

    def test_an_export_is_the_same_and_another_game_is_refused(self):
        self.lifesim("edition export life-2013 --to copy")
        self.assertIn("the same rules", self.lifesim("edition diff life-2013 copy").stdout)
        self.refused("edition diff classic trouble", "two games")
        self.refused("edition diff classic", "A B")

    def test_own_values_may_be_called_as_a_rows_keys_are(self):
        a = self.write("a.json", own_values(name=1, id=1, kind=1, next=1))
        for key in ("name", "id", "kind", "next"):
            b = self.write("b.json", {"format": 1, "extends": a, "set": {"values." + key: 2}})
            diff = self.result("edition diff", a, b)
            self.assertNotEqual(diff["a"]["hash"], diff["b"]["hash"])
            self.assertEqual([value["set"] for value in diff["values"]], [f"values.{key}=2"])

    def test_a_counter_called_name_marks_a_copy_as_edited(self):
        edition = self.edition("life-2013")
        edition["counters"]["name"] = 3
        copy = self.edition(self.write("copy.json", edition))
        self.assertEqual(copy["name"], "life-2013 (edited)")
        self.assertEqual(copy["provenance"]["changes"], [{"path": "counters.name", "from": None, "to": 3}])

    def test_a_result_whose_hash_left_out_name_still_opens(self):
        result = self.result("simulate --games 24 --edition", self.write("a.json", own_values(name=1, other=2)))
        result["setup"]["edition"]["hash"] = self.hash_of(self.write("b.json", own_values(other=2)))
        self.lifesim("replay", self.write("old.json", result))

    def test_a_checkpoint_whose_hash_left_out_name_still_resumes(self):
        a = self.write("a.json", own_values(name=1, other=2))
        self.lifesim("simulate --games 24 --checkpoint c.txt --edition", self.write("b.json", own_values(other=2)))
        resumed = self.results("simulate --games 48 --checkpoint c.txt --edition", a)
        self.assertEqual(resumed, self.results("simulate --games 48 --edition", a))
        other = self.write("other.json", own_values(name=2, other=2))
        self.refused(f"simulate --games 48 --checkpoint c.txt --edition {other}", "c.txt")
