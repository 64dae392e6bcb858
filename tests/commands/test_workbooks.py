"""An edition as one .xlsx or .ods file."""

import shutil
import struct
import subprocess
import unittest
from xml.etree import ElementTree

from support import GAMES, SANITIZED, CommandTest
from workbooks import FORMATS, Cell, Sheets, ods_parts, read_zip, write_zip, write_zip64, xlsx_parts

RULES = dict(
    max_players=2, spinner=10, start_cash=55000, college_loans=2, college_cash=0, loan=20000, loan_repayment=25000,
    graduate_offer=3, night_school_offer=2, auto_insurance=10000, stocks=9, stock_price=50000, stock_dividend=10000,
    speeding_fine=5000, estates_tiles=1, occupied="bump", career_change="optional", tile_shortage="steal",
    house_resale_percent=90,
)
SMALL = {
    "format": 1, "game": "classic", "name": "small", "rules": RULES, "values": {"odds": 0.25},
    "kinds": {"gift": "collect space.amount\ndraw luck"},
    "board": [
        {"id": "college", "kind": "start_college"},
        {"id": "1", "kind": "job_search", "next": ["2"]},
        {"id": "career", "kind": "start_career"},
        {"id": "2", "kind": "pay_day", "next": ["3", "1-2"]},
        {"id": "3", "kind": "collect", "amount": 20000, "name": "café"},
        {"id": "1-2", "kind": "gift", "amount": 20000},
        {"id": "4", "kind": "marry"},
        {"id": "5", "kind": "buy_house"},
        {"id": "end", "kind": "retire"},
    ],
    "decks": {
        "career": [{"id": "doctor", "degree": True}, {"id": "artist", "count": 2}],
        "salary": [{"id": "low", "salary": 25, "tax": 5}, {"id": "high", "salary": 1000, "tax": 15}],
        "house": [{"id": "hut", "price": 100, "insurance": 10, "count": 2}],
        "tile": [{"id": "medal", "value": 50, "count": 3}, {"id": "cup", "value": 70, "count": 2}],
        "luck": [{"id": "win", "effect": "collect card.prize * odds", "prize": 400}],
    },
}
SECOND_OF_JANUARY = Cell((46024, "2026-01-02"), "date")


def table(rows: list[dict]) -> list[list[object]]:
    keys = list({key: None for row in rows for key in row})
    joined = [row | {"next": "|".join(row["next"])} if "next" in row else row for row in rows]
    return [keys] + [[row.get(key) for key in keys] for row in joined]


def plain_sheets() -> Sheets:
    """SMALL, typed with nothing to spare. The board's columns are id, kind, next, amount and name."""
    own_rules = [["values.odds", 0.25], ["decks.luck"]]
    return {
        "rules": [["game", "classic"], ["name", "small"], *map(list, RULES.items())] + own_rules,
        "board": table(SMALL["board"]),
        "kinds": [["kind", "effect"], ["gift", SMALL["kinds"]["gift"]]],
    } | {name: table(cards) for name, cards in SMALL["decks"].items()}


def lived_in_sheets() -> Sheets:
    """SMALL, as a designer might keep it."""
    special = dict(
        start_cash=Cell(55000.00000000001, "currency", "50000*1.1"), loan="$20,000", occupied="Bump",
        house_resale_percent=Cell(0.9, "percentage"), spinner=Cell(10, comment="was 8"),
    )
    rules = [[None, key.replace("_", " ").title(), "why", value] for key, value in (RULES | special).items()]
    return {
        "Read me": [["Ideas"], [SECOND_OF_JANUARY, Cell("#DIV/0!", "error", "1/0")]],
        "Rules": [
            [Cell("My game", columns=4)], [], [None, "Name", "Reason", "Value"], [None, "Game", None, "Classic"],
            [None, "Name", None, "small"], [None, "Money"], *rules, [None, "Note", None, "ask the printer"],
            [None, "values.odds", None, Cell(0.25, "percentage")], [None, "decks.luck", None, "Lucky cards"],
        ],
        "Board": [
            [Cell("The board, third draft", columns=5)], [],
            [Cell(heading, rows=2) for heading in ("ID", "Kind", "Amount", "Next", "Name")], [],
            [Cell("College road", columns=5)],
            ["college", "Start College"], [1, "job_search", None, 2], ["career", "start_career"],
            [2, Cell("pay_day", formula='"pay_"&"day"'), None, "3|1-2"],
            [3, "collect", Cell(20000, "currency", rows=2), None, Cell("café", comment="reword")],
            ["1-2", "gift", 999],
            [4, "marry"], [5, "buy_house"], ["end", "retire"],
        ],
        "Careers": [["id", "degree", "count"], ["doctor", True], ["artist", None, 2]],
        "Salary": table(SMALL["decks"]["salary"]) + [[None, Cell(1025, formula="25+1000")]],
        "House": [
            ["id", "price", "insurance", "count", None, "ratio"], ["hut", 100, 10, 2, None, 0.1], [None] * 5 + ["ask"],
        ],
        "Tile": table(SMALL["decks"]["tile"]) + [[], ["Total", 120, 5]],
        "Lucky cards": table(SMALL["decks"]["luck"]),
        "Kinds": [["My kinds"], ["Kind", "Notes", "Effect"], ["gift", "new", SMALL["kinds"]["gift"]]],
        "Old board": [["id", "kind"], ["a", "plain"]],
    }


AWKWARD = [
    "=1+1", "+1", "-", "@x", "'=x", " lead", "trail ", "007", "1-2", "1e3", "TRUE", "a|b", "_x0041_", "<&\">", "日本",
    "<r>a</r>", "#REF!",
]


def awkward_edition() -> dict:
    cards = [{"id": text, "name": f"{text}\n  and  more", "effect": "collect third"} for text in AWKWARD]
    return SMALL | {
        "title": "=HYPERLINK(1)", "currency": "€",
        "values": {"odds": 0.1, "third": 1 / 3}, "lineup": "career,college",
        "provenance": {"note": "=2", "year": 1991, "odd key": "", "changes": [{"path": "a", "from": 1, "to": None}]},
        "decks": SMALL["decks"] | {name: cards for name in ("kinds", "legend", "history", "a" * 32)},
    }


class WorkbookTest(CommandTest):
    def assert_small(self, name):
        self.assertEqual(self.edition(name), self.edition(self.write("small.json", SMALL)))

    def hash_of(self, name, *more):
        return self.result("edition validate", name, *more)["hash"]

    def books(self, sheets):
        for name, parts in FORMATS.items():
            write_zip(self.folder / name, parts(sheets))
        return FORMATS

    def assert_refused(self, sheets, *parts):
        for name in self.books(sheets):
            self.refused(f"edition validate {name}", name, *parts)

    def assert_cell_refused(self, sheet, place, value, *parts):
        sheets = plain_sheets()
        row = sheets[sheet][int(place[1:]) - 1]
        row += [None] * 5
        row[ord(place[0]) - ord("A")] = value
        self.assert_refused(sheets, f"sheet '{sheet}': row {place[1:]}, column {place[0]}", *parts)


class Reading(WorkbookTest):
    def test_a_plain_workbook_is_the_edition_and_earns_no_warning(self):
        for name in self.books(plain_sheets()):
            self.assert_small(name)
            self.assertEqual(self.result("edition validate", name)["warnings"], [])

    def test_a_workbook_reads_as_people_leave_it_and_says_what_it_skipped(self):
        for name in self.books(lived_in_sheets()):
            self.assert_small(name)
            warnings = self.result("edition validate", name)["warnings"]
            expected = ("'House': row 2, column F", "'Salary': row 4", "'Tile': row 5", "'Old board'")
            self.assertEqual([sum(place in line for line in warnings) for place in expected], [1] * 4, warnings)
            self.assertEqual(len(warnings), 4, warnings)

    def test_a_workbook_can_be_changed_and_extended(self):
        self.books(plain_sheets())
        self.write("variant.json", {"format": 1, "extends": "book.ods", "set": {"rules.spinner": 12}})
        self.assertEqual(self.hash_of("variant.json"), self.hash_of("book.xlsx", "--set", "rules.spinner=12"))
        self.assertNotEqual(self.hash_of("variant.json"), self.hash_of("book.xlsx"))
        self.refused("simulate --edition book.xlsx --games 10 --games-out book.xlsx", "book.xlsx")
        self.assert_small("book.xlsx")

    def test_what_the_spreadsheet_made_of_a_cell_is_named(self):
        self.assert_cell_refused("board", "A7", SECOND_OF_JANUARY, "into the date 2026-01-02", "as Text")
        self.assert_cell_refused("board", "C3", Cell(0.5, "time"), "a time of day")
        self.assert_cell_refused("board", "D6", SECOND_OF_JANUARY, "the date", "as a number")
        self.assert_cell_refused("board", "D6", Cell(1, "percentage"), "the percentage 100%")
        self.assert_cell_refused("board", "D6", Cell("#REF!", "error", "Z9"), "the error '#REF!'")
        self.assert_cell_refused("board", "D6", Cell(None, formula="1+1"), "no stored value")
        self.assert_cell_refused("board", "D6", Cell(20.125, formula="161/8"), "20.125", "ROUND")
        self.assert_cell_refused("board", "D6", 20.125, "20.125 is not a whole number")

    def test_a_zero_that_only_stands_in_for_a_formula_is_refused(self):
        sheets = plain_sheets()
        sheets["board"][5][3] = Cell(0, formula="2*10000")
        parts = xlsx_parts(sheets)
        request = '<calcPr fullCalcOnLoad="1"/>'
        parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("</sheets>", "</sheets>" + request)
        write_zip(self.folder / "book.xlsx", parts)
        self.refused("edition validate book.xlsx", "row 6, column D", "no stored value")

    def test_a_text_formula_is_blank_only_if_its_stored_value_is(self):
        sheets = plain_sheets()
        sheets["board"][1][2] = Cell("", formula="Z1")
        parts = xlsx_parts(sheets)
        write_zip(self.folder / "book.xlsx", parts)
        self.assert_small("book.xlsx")
        write_zip(self.folder / "book.xlsx", parts | {"xl/s1.xml": parts["xl/s1.xml"].replace("</f><v></v>", "</f>")})
        self.refused("edition validate book.xlsx", "row 2, column C", "no stored value")

    def test_a_fault_names_its_sheet_and_cell(self):
        self.assert_cell_refused("board", "B6", "colect", "Did you mean 'collect'?")
        self.assert_cell_refused("board", "D1", "amont", "Did you mean 'amount'?")
        self.assert_cell_refused("rules", "B1", "clasic", "Did you mean 'classic'?")
        self.assert_cell_refused("rules", "B4", 99, "rules.spinner", "past the limit of 32")
        self.assert_cell_refused("rules", "B4", None, "rules.spinner", "blank")
        self.assert_cell_refused("rules", "A4", "spiner", "Did you mean 'spinner'?")
        self.assert_cell_refused("rules", "A4", "stake", "write 'values.stake'")
        self.assert_cell_refused("rules", "B4", -5, "-5 is")
        self.assert_cell_refused("rules", "A5", "Spinner", "given twice")
        self.assert_cell_refused("rules", "B23", "lucky", "no sheet named 'lucky'")
        self.assert_cell_refused("kinds", "B2", "colect 5", "kinds.gift.effect")
        self.assert_cell_refused("kinds", "B1", "efect", "Did you mean 'effect'?")

    def test_a_missing_part_is_named(self):
        for name in ("rules", "board"):
            sheets = plain_sheets()
            sheets["Sheet1"] = sheets.pop(name)
            self.assert_refused(sheets, f"no sheet named '{name}'", "Sheet1")
        rules = plain_sheets()["rules"]
        self.assert_refused(plain_sheets() | {"rules": rules[1:]}, "which game")
        self.assert_refused(plain_sheets() | {"rules": rules[:-1]}, "sheet 'luck'", "decks.NAME")
        self.assert_refused(plain_sheets() | {"rules": rules + [["format", 2]]}, "newer release")
        self.assert_refused({"rules": [["game", "trouble"], ["die", "arrow", "double"]], "board": []}, "next cell")


class Spellings(WorkbookTest):
    """The ways that programs store the same cells. The board's D6 is an amount, and its E6 a name."""

    def write_with(self, name, part, old, new):
        parts = FORMATS[name](plain_sheets())
        self.assertIn(old, parts[part])
        write_zip(self.folder / name, parts | {part: parts[part].replace(old, new, 1)})
        return name

    def xlsx_amount(self, cell):
        return self.write_with("book.xlsx", "xl/s1.xml", '<c r="D6" t="n" s="0"><v>20000</v>', f'<c r="D6" {cell}')

    def test_an_error_in_an_xlsx_is_refused(self):
        for cell in (
            't="e"><v>#N/A</v>', 't="e">', 't="str"><f>Z1</f><v>#ERROR!</v>', 't="str"><f>Z1</f><v>#HIV!</v>',
            't="inlineStr"><is><t>#REF!</t></is>', "><f>1/0</f><v>#DIV/0!</v>",
        ):
            self.refused(f"edition validate {self.xlsx_amount(cell)}", "row 6, column D", "the error")

    def test_an_error_in_an_ods_is_refused(self):
        name = 'office:value-type="string"><text:p>café</text:p>'
        for cell in (
            'office:value-type="float" office:value="0" table:formula="of:=[.#REF!]"><text:p>#REF!</text:p>',  # Excel
            'office:value-type="float" office:value="0"><text:p>#NV</text:p>',
            'office:value-type="string" office:string-value="" table:formula="of:=A"><text:p>Err:508</text:p>',
            'office:value-type="string" office:string-value="odd" gnm:error-value="odd">',  # Gnumeric
            'office:value-type="string" office:string-value="#DIV/0!" table:formula="of:=1/0">',
        ):
            self.write_with("book.ods", "content.xml", name, cell)
            self.refused("edition validate book.ods", "row 6, column E", "the error")

    def test_a_cell_that_is_stored_twice_is_read_once(self):
        inline = "<is><t>20000</t></is>"
        for cell in (f't="inlineStr"><v>20000</v>{inline}', f't="inlineStr">{inline}<v>7</v>', f">{inline}<v>20000</v>",
                     f">{inline}", 't="inlineStr"><v>20000</v>'):
            self.assert_small(self.xlsx_amount(cell))

    def test_whole_rows_and_columns_may_be_merged(self):
        for cells in ("40:40", "$40:$41", "H:J", "J2:H1", "A40:XFD40"):
            self.assert_small(self.write_with("book.xlsx", "xl/s1.xml", "<mergeCells>",
                                              f'<mergeCells><mergeCell ref="{cells}"/>'))
        self.assert_cell_refused("salary", "B2", Cell(25, columns=2), "merged across columns")

    def test_a_sheet_without_cells_matters_only_if_it_is_read(self):
        for link in ('r:id=""', 'r:id="gone"', ""):
            sheet = f'<sheets><sheet name="Module1" {link}/>'
            self.assert_small(self.write_with("book.xlsx", "xl/workbook.xml", "<sheets>", sheet))
        parts = xlsx_parts(plain_sheets())
        del parts["xl/s2.xml"]
        write_zip(self.folder / "book.xlsx", parts)
        self.refused("edition validate book.xlsx", "sheet 'kinds'", "missing")

    def test_a_chart_does_not_hide_the_deck_that_it_is_named_after(self):
        sheets = plain_sheets()
        parts = xlsx_parts({"tile": [], "Tiles": sheets.pop("tile")} | sheets)
        links = "xl/_rels/workbook.xml.rels"
        write_zip(self.folder / "book.xlsx", parts | {links: parts[links].replace("/worksheet", "/chartsheet", 1)})
        self.assert_small("book.xlsx")

    def test_a_zip64_archive_is_read(self):
        write_zip64(self.folder / "book.xlsx", xlsx_parts(plain_sheets()))
        self.assert_small("book.xlsx")


class KeysAndKinds(WorkbookTest):
    def test_no_rule_is_left_unread(self):
        rules, (header, gift) = plain_sheets()["rules"], plain_sheets()["kinds"]
        pay_day = ["pay_day", "collect 5"]
        for sheet, rows, *said in (
            ("rules", rules + [["on.end", None, "collect 5"]], "row 24, column B", "in the next"),
            ("rules", rules + [[None, None, None, "on.end", "collect 5"]], "row 24, column D", "Move it to column A"),
            ("kinds", [pay_day, header, gift], "row 1", "above the header"),
            ("kinds", [header, gift + [None, "pay 5"]], "row 2, column D", "under no heading"),
        ):
            self.assert_refused(plain_sheets() | {sheet: rows}, f"sheet '{sheet}'", *said)


class Limits(WorkbookTest):
    def assert_parts_refused(self, parts, *said):
        write_zip(self.folder / "book.ods", parts)
        self.refused("edition validate book.ods", "book.ods", *said)

    def ods_with(self, old, new):
        parts = ods_parts(plain_sheets())
        self.assertIn(old, parts["content.xml"])
        return parts | {"content.xml": parts["content.xml"].replace(old, new)}

    def test_what_is_not_a_workbook_is_called_what_it_is(self):
        write_zip(self.folder / "whole.xlsx", xlsx_parts(plain_sheets()))
        whole = (self.folder / "whole.xlsx").read_bytes()
        spoilt = whole[:80] + bytes(20) + whole[100:]
        cases = {b"": "empty", b"id,kind": "not a workbook", b"\xd0\xcf\x11\xe0": ".xls", whole[:-30]: "damaged"}
        for content, said in (cases | {spoilt: "cannot be unpacked"}).items():
            (self.folder / "book.xlsx").write_bytes(content)
            self.refused("edition validate book.xlsx", "book.xlsx", said)
        self.assert_parts_refused({"board.csv": "id,kind"}, "an archive")

    def test_a_workbook_that_unpacks_past_the_limit_is_refused(self):
        self.assert_parts_refused(ods_parts(plain_sheets()) | {"picture": bytes(65 << 20)}, "limit of 64 MiB")

    def test_a_part_that_understates_its_size_is_not_unpacked_further(self):
        write_zip(self.folder / "book.ods", {"content.xml": bytes(1 << 20)})
        archive = (self.folder / "book.ods").read_bytes()
        (self.folder / "book.ods").write_bytes(archive.replace(struct.pack("<I", 1 << 20), struct.pack("<I", 100)))
        self.refused("edition validate book.ods", "cannot be unpacked")

    def test_small_xml_cannot_swell(self):
        start = "<office:document-content"
        self.assert_parts_refused(self.ods_with(start, f'<!DOCTYPE a [<!ENTITY b "c">]>{start}'), "DOCTYPE")
        self.assert_parts_refused(self.ods_with("<office:body>", "<a>" * 200), "nested")
        self.assert_parts_refused(self.ods_with("café", '<text:s text:c="2000000000"/>'), "MiB of text")
        row = "<table:table-row"
        self.assert_parts_refused(self.ods_with(row, f'{row} table:number-rows-repeated="2000000000"'), "5,000 rows")
        cell = 'office:value="400"'
        self.assert_parts_refused(self.ods_with(cell, f'{cell} table:number-columns-repeated="999"'), "256 filled")

    def test_a_million_formatted_blank_rows_are_nothing(self):
        blank = '<table:table-cell table:number-columns-repeated="16384"/>'
        rows = f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
        write_zip(self.folder / "book.ods", self.ods_with("</table:table>", rows + "</table:table>"))
        self.assert_small("book.ods")


class Export(WorkbookTest):
    def test_a_workbook_is_ready_to_edit(self):
        self.lifesim("edition export classic --to book.xlsx")
        parts = {name: ElementTree.fromstring(xml) for name, xml in read_zip(self.folder / "book.xlsx").items()}
        names = [sheet.get("name") for sheet in parts["xl/workbook.xml"].iterfind(".//{*}sheet")]
        self.assertEqual(names, "edition rules board career salary house tile kinds legend".split())
        board, legend = (parts[f"xl/worksheets/sheet{names.index(name) + 1}.xml"] for name in ("board", "legend"))
        self.assertLessEqual({"state": "frozen", "ySplit": "1"}.items(), board.find(".//{*}pane").attrib.items())
        formats = [style.get("numFmtId") for style in parts["xl/styles.xml"].find("{*}cellXfs")]
        self.assertEqual(formats[int(board.find(".//{*}col").get("style"))], "49")  # Text
        texts = [text.findtext("{*}t") for text in parts["xl/sharedStrings.xml"]]
        kinds = [texts[int(row[0].findtext("{*}v"))] for row in legend.find("{*}sheetData")][1:]
        self.assertLessEqual({space["kind"] for space in self.edition("classic")["board"]}, set(kinds))
        drop_down = board.find(".//{*}dataValidation[@sqref='B2:B5000']")
        self.assertEqual(drop_down.findtext("{*}formula1"), f"legend!$A$2:$A${len(kinds) + 1}")

    def test_text_comes_back_as_it_was_and_is_never_a_formula(self):
        self.write("awkward.json", awkward_edition() | {"name": "tab\tbell\a\uffff"})
        self.lifesim("edition export awkward.json --to book.xlsx")
        self.assertEqual(self.edition("book.xlsx"), self.edition("awkward.json"))
        self.assertNotIn("<f>", "".join(read_zip(self.folder / "book.xlsx").values()))

    def test_export_replaces_no_other_workbook_and_writes_no_other_format(self):
        self.lifesim("edition export trouble --to book.xlsx")
        self.lifesim("edition export trouble --to book.xlsx")
        self.refused("edition export classic --to book.xlsx", "it exists and differs")
        self.refused("edition export classic --to book.ods", ".xlsx")
        self.write("long.json", SMALL | {"title": "x" * 40000})
        self.refused("edition export long.json --to long.xlsx", "too long")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"book.xlsx", "long.json"})

    @unittest.skipIf(SANITIZED, "LibreOffice is slow to start, and the plain build runs it")
    def test_editions_saved_again_by_libreoffice_are_the_same(self):
        self.assertTrue(shutil.which("soffice"), "install libreoffice-calc")
        self.write("awkward.json", awkward_edition())
        sources = {name: name for name in (*GAMES, "life-1977", "life-2013")} | {"awkward": "awkward.json"}
        for name, source in sources.items():
            self.lifesim(f"edition export {source} --to {name}.xlsx")
        write_zip(self.folder / "lived-in.ods", ods_parts(lived_in_sheets()))
        for kind in ("xlsx", "ods"):
            subprocess.run(
                ["soffice", f"-env:UserInstallation={self.folder.as_uri()}/profile", "--headless", "--convert-to", kind,
                 "--outdir", "saved", "lived-in.ods", *(f"{name}.xlsx" for name in sources)],
                cwd=self.folder, check=True, capture_output=True, timeout=600,
            )
            for name, source in sources.items():
                with self.subTest(f"{name}.{kind}"):
                    saved = f"saved/{name}.{kind}"
                    self.assertEqual(self.hash_of(saved), self.hash_of(source))
                    self.assertEqual(self.edition(saved), self.edition(source))
            self.assert_small(f"saved/lived-in.{kind}")
