"""Totals, titles and side columns round a table, in CSV sheets and workbooks alike. None is read on a guess."""

import csv

from support import CommandTest
from workbooks import FORMATS, Cell, as_cell, write_zip

RULES = dict(max_players=2, spinner=2, start_cash=0, move="1")
BOARD = [["id", "kind", "effect"], ["go", "start"], ["a", "plain", "take homes"], ["end", "retire"]]
END = "collect homes.value"
HEADER = ["id", "value", "count", "name"]
HOMES = "flat 100, barn 250, villa 400"


def rows(text):
    """From "flat 100, , big_barn 250 2", which has a blank row. A dot is a blank cell."""
    def cell(word):
        return None if word == "." else int(word) if word.lstrip("-").isdigit() else word.replace("_", " ")

    return [[cell(word) for word in row.split()] for row in text.split(",")]


class TableTest(CommandTest):
    def files(self, homes, board=BOARD):
        """The edition as a folder of CSV sheets, and as each kind of workbook."""
        keys = [["game", "track"], *map(list, RULES.items()), ["decks.homes"], ["on.end", END]]
        for name, parts in FORMATS.items():
            write_zip(self.folder / name, parts({"rules": keys, "board": board, "homes": homes}))
        for name, table in (("board", board), ("homes", homes)):
            with open(self.folder / f"{name}.csv", "w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([as_cell(cell).value for cell in row] for row in table)
        sheets = {"board": "board.csv", "decks": {"homes": "homes.csv"}}
        return [self.write("e.json", dict(format=1, game="track", rules=RULES, on={"end": END}) | sheets), *FORMATS]

    def assert_cards(self, names, cards):
        for name in names:
            read = [[card["id"], card.get("value")] for card in self.edition(name)["decks"]["homes"]]
            self.assertEqual(read, [(card + [None])[:2] for card in cards if card], name)

    def assert_refused(self, names, *said):
        for name in names:
            self.refused(f"edition validate {name}", *said)


class Totals(TableTest):
    def test_a_sure_total_is_refused_in_a_sheet_and_skipped_in_a_workbook(self):
        for deck, row in (
            (f"{HOMES}, sum 750", 5), (f"{HOMES}, Grand_total: 750 3", 5), (f"{HOMES}, , Average 250", 6),
            (f"Total 750, {HOMES}", 2), ("flat 100, barn 250, subtotal 350, villa 400", 4), (f"{HOMES}, 合計 750", 5),
            (f"{HOMES}, . 750 . Total", 5), ("flat 100, barn 250, Dear_homes:, villa 400", 4),
            (f"{HOMES}, total 750, , Source:_box_lid", 5),
        ):
            with self.subTest(deck):
                sheets, *books = self.files([HEADER] + rows(deck))
                self.assert_refused([sheets], f"homes.csv: row {row}", "Remove it")
                self.assert_cards(books, rows(HOMES))

    def test_headings_and_other_summaries_are_never_cards(self):
        for deck in ("Cheap, flat 100, barn 250, Dear, villa 400", f"All_homes 750, {HOMES}",
                     f"{HOMES}, Prices_as_of 2024", "Flat 100, Barn 200, Villa 450, Expected_value 250"):
            with self.subTest(deck):
                self.assert_refused(self.files([HEADER] + rows(deck)), "Remove it")
        spread = ["range", Cell(300, formula="MAX(B2:B4)-MIN(B2:B4)")]
        self.assert_refused(self.files([HEADER, *rows(HOMES), spread])[1:], "Remove it")

    def test_a_comma_never_changes_a_number_unseen(self):
        sheets = self.files([HEADER] + rows(HOMES))[0]
        self.refused(f"edition validate {sheets} --set rules.start_cash=0,150", "0,150")
        for text in ("id,value,count\nflat,1,000\n", "id,value,name\nflat,2,500\n"):
            self.write("homes.csv", text)
            self.assert_refused([sheets], "row 2", "comma has split")

    def test_a_formula_over_its_column_marks_a_total_even_when_stale(self):
        for label, formula in (("Total", "SUM(B2:B3)"), (None, "SUM($B$2:$B$3)"), ("Mean", "AVERAGE([.B2:.B3])")):
            self.assert_cards(self.files([HEADER, *rows(HOMES), [label, Cell(350, formula=formula)]])[1:], rows(HOMES))
        for row, said in ((["lot", Cell(350, formula="SUM(B2:B3)")], "totals"), ([None, Cell(9, formula="3*3")], "id")):
            self.assert_refused(self.files([HEADER, *rows(HOMES), row])[1:], "row 5", said)
        for formula in ("SUM(E5:F5)", "SUM(prices!B2:B3)", "B4*2"):
            deck = [HEADER, *rows(HOMES), ["castle", Cell(800, formula=formula)]]
            self.assert_cards(self.files(deck), rows(f"{HOMES}, castle 800"))

    def test_a_row_that_could_be_a_total_or_a_card_is_refused(self):
        for deck, row in (
            (f"{HOMES}, Total 800", 5), (f"{HOMES}, total 300", 5), (f"{HOMES}, homes_total 800", 5),
            (f"{HOMES}, lot 750", 5), (f"{HOMES}, . 750", 5), (f"{HOMES}, , Lot 800", 6), (f"{HOMES}, Typical 250", 5),
            ("Flat 100, Barn 250, Villa 400, Average 250", 5), (f"{HOMES}, avg 260", 5), (f"{HOMES}, count 3", 5),
            (f"{HOMES}, count 2", 5), (f"{HOMES}, max 400", 5), (f"{HOMES}, END", 5), (f"Total 800, {HOMES}", 2),
            ("flat 100, barn 250, Subtotal_1 300, villa 400", 4), ("flat 10 1, barn 30 1, average 20 1", 4),
            ("flat 100, barn 250, Cheap 350, , villa 400", 4), ("flat 10, barn 20, Dear_homes, villa 40", 4),
            ("fine -10, tax -20, toll -40, Lot -70", 5), ("flat 100, barn 250, , Villa", 5), (f"{HOMES}, , Usual 7", 6),
            (f"{HOMES}, updated: 2026", 5),
        ):
            with self.subTest(deck):
                self.assert_refused(self.files([HEADER] + rows(deck)), "homes", f"row {row}", "Remove it. If it is a")

    def test_cards_that_only_resemble_totals_are_played_without_a_warning(self):
        for deck in (
            "flat 10, barn 20, villa 30", "Flat 10, Barn 20, Beach_house 30", "t1 1, t2 2, t3 3, t4 6",
            "flat 10, barn 20, villa 30, manor 60, castle 90", f"{HOMES}, lot 750 1", f"{HOMES}, Total 750 1",
            "low 10, average 20, high 30", "min 10, mid 20, max 30", "flat 10, barn 30, villa 50, hut 30",
            f"{HOMES}, Jackpot 9000", f"{HOMES}, total_eclipse 50", f"{HOMES}, lump_sum 300", f"{HOMES}, count 500",
            "poor 10 2, rich 90 3, average 40 1", "flat 10, barn 20, , villa 30, manor 40", f"{HOMES}, ruin",
            "flat 10, , barn 20, , villa 30", "flat 1 . A, barn 2 . B, hut 3 . C, villa 6 . D",
            "t1 5 2, t2 5 2, t3 5 2, Joker 5 2",
        ):
            with self.subTest(deck):
                names = self.files([HEADER] + rows(deck))
                self.assert_cards(names, rows(deck))
                self.assertEqual(self.result("edition validate e.json")["warnings"], [])

    def test_a_total_under_a_board_is_no_space(self):
        board = rows("id kind value, go start, a plain 5, b plain 7, end retire")
        board[0].append("effect")
        for space in board[2:4]:
            space.append("collect space.value")
        sheets, *books = self.files([HEADER] + rows(HOMES), board + rows("Total . 12"))
        self.assert_refused([sheets], "board.csv: row 6", "totals", "'kind'")
        for name in books:
            self.assertEqual([space["id"] for space in self.edition(name)["board"]], ["go", "a", "b", "end"])
        self.assert_refused(self.files([HEADER] + rows(HOMES), board + rows("Total . 11")), "board", "row 6", "totals")


class Titles(TableTest):
    def test_cards_above_the_header_are_refused(self):
        for deck in (
            "barn 700, flat 700, id value, villa 100, yurt 100", "Barn 7, Flat 7, id value", "barn, id, villa, yurt",
            "barn 700, , id value, villa 100", "yurt 1, villa 2, ID Value, flat 3", "Barn 700, id value, villa 100",
        ):
            with self.subTest(deck):
                self.assert_refused(self.files(rows(deck)), "homes", "row 1", "above the header")
        self.assert_refused(self.files([HEADER] + rows(HOMES), [BOARD[2], *BOARD[:2], BOARD[3]]), "board", "row 1")

    def test_a_title_does_no_harm(self):
        for title in ("Homes", "homes", "My_homes draft_3", "Version: 3", "Version 3, ", "My_homes 2026", "Total 750"):
            with self.subTest(title):
                self.assert_cards(self.files(rows(title) + [HEADER] + rows(HOMES)), rows(HOMES))
        self.assert_cards(self.files(rows("Homes, id value, villa, yurt 5")), rows("villa, yurt 5"))


class SideColumns(TableTest):
    def test_values_beside_the_table_are_refused(self):
        for heading in ("Effects", "What happens", None):
            board = [["id", "kind", None, heading], ["go", "start"], ["a", "plain", None, "collect 900"], BOARD[3]]
            self.assert_refused(self.files([HEADER] + rows(HOMES), board), "board", "column D")
        for deck in ("id value . Qty, flat 100 . 2", "id value, flat 100 2", "id . Worth, flat . 900",
                     "id value count, flat . 1 900"):
            with self.subTest(deck):
                self.assert_refused(self.files(rows(deck)), "homes", "column")

    def test_working_beside_a_workbooks_table_is_not_read(self):
        for heading, cell in (("was", 9000), ("ratio", 0.5), ("half", Cell(50, formula="B2/2")), (None, "too cheap?"),
                              ("notes", "pay 5")):
            books = self.files([["id", "value", None, heading], ["flat", 100, None, cell]])[1:]
            self.assert_cards(books, rows("flat 100"))
