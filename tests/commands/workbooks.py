"""Writes small workbooks as spreadsheets store them, with no help from the program."""

import zipfile
from dataclasses import dataclass
from pathlib import Path
from unittest import mock
from xml.sax.saxutils import escape, quoteattr


@dataclass
class Cell:
    """`shown` is currency, percentage, date, time or error. A date's value is its days since 1899 and its ISO text."""

    value: object = None
    shown: str = ""
    formula: str = ""
    rows: int = 1
    columns: int = 1
    comment: str = ""


Sheets = dict[str, list[list[object]]]

OFFICE = "http://schemas.openxmlformats.org"
XLSX_STYLES = {"currency": 1, "percentage": 2, "date": 3, "time": 4}
XLSX_FORMATS = """<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$$-409]#,##0&quot; a day&quot;;[Red]\\-0"/>
<numFmt numFmtId="165" formatCode="[$-409]d\\-mmm"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="165"/><xf numFmtId="20"/></cellXfs></styleSheet>"""
ODS_PREFIXES = dict(office="office", table="table", text="text", style="style", number="datastyle")
ODS_NAMESPACES = (
    'xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" '
    'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" '
) + " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in ODS_PREFIXES.items())
ODS_STYLES = """<office:automatic-styles><number:percentage-style style:name="percent">
<number:number number:decimal-places="0"/><number:text>%</number:text></number:percentage-style>
<style:style style:name="percentage" style:family="table-cell" style:data-style-name="percent"/>
</office:automatic-styles>"""


def as_cell(value: object) -> Cell:
    return value if isinstance(value, Cell) else Cell(value)


def write_zip(path: Path, parts: dict[str, str | bytes]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)


def write_zip64(path: Path, parts: dict[str, str | bytes]) -> None:
    with mock.patch("zipfile.ZIP64_LIMIT", 0):
        write_zip(path, parts)


def read_zip(path: Path) -> dict[str, str | bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def xlsx_cell(cell: Cell, place: str, texts: list[str]) -> str:
    value = cell.value[0] if cell.shown == "date" else cell.value
    kind = "e" if cell.shown == "error" else {str: "str" if cell.formula else "s", bool: "b"}.get(type(value), "n")
    if kind == "s":
        texts.append(value)
    stored = len(texts) - 1 if kind == "s" else int(value) if kind == "b" else "" if value is None else value
    formula = f"<f>{escape(cell.formula)}</f>" * bool(cell.formula)
    return f'<c r="{place}" t="{kind}" s="{XLSX_STYLES.get(cell.shown, 0)}">{formula}<v>{escape(str(stored))}</v></c>'


def xlsx_sheet(rows: list[list[object]], texts: list[str]) -> str:
    data = merges = ""
    for number, row in enumerate(rows, 1):
        data += f'<row r="{number}">'
        for column, cell in enumerate(map(as_cell, row), ord("A")):
            data += xlsx_cell(cell, f"{chr(column)}{number}", texts)
            if cell.rows * cell.columns > 1:
                last = f"{chr(column + cell.columns - 1)}{number + cell.rows - 1}"
                merges += f'<mergeCell ref="{chr(column)}{number}:{last}"/>'
        data += "</row>"
    return f"<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"


def xlsx_parts(sheets: Sheets) -> dict[str, str | bytes]:
    def links(*targets: tuple[str, str]) -> str:
        each = (
            f'<Relationship Id="r{index}" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            for index, (kind, target) in enumerate(targets)
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    texts: list[str] = []
    parts = {f"xl/s{index}.xml": xlsx_sheet(rows, texts) for index, rows in enumerate(sheets.values())}
    listed = "".join(f'<sheet name={quoteattr(name)} r:id="r{index}"/>' for index, name in enumerate(sheets))
    # Each text is in two runs, as when part of it is bold, and has a reading aid.
    shared = "".join(
        f"<si><r><t>{escape(text[:1])}</t></r><r><t>{escape(text[1:])}</t></r><rPh><t>aid</t></rPh></si>"
        for text in texts
    )
    return parts | {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(
            *(("worksheet", f"/{name}") for name in parts), ("styles", "styles.xml"), ("sharedStrings", "texts.xml")
        ),
        "xl/styles.xml": XLSX_FORMATS,
        "xl/texts.xml": f"<sst>{shared}</sst>",
    }


def ods_cell(cell: Cell) -> str:
    value, inside = cell.value, ""
    if cell.shown == "date":
        attributes = f'office:value-type="date" office:date-value="{value[1]}"'
    elif cell.shown == "time":
        attributes = f'office:value-type="time" office:time-value="PT{round(value * 24)}H"'
    elif isinstance(value, bool):
        attributes = f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"'
    elif isinstance(value, str):
        attributes = 'office:value-type="string"' + ' calcext:value-type="error"' * (cell.shown == "error")
        inside = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
    else:
        attributes = f'office:value-type="{cell.shown or "float"}" office:value="{value}"' * (value is not None)
    if cell.shown == "percentage":
        attributes += ' table:style-name="percentage"'
    if cell.formula:
        attributes += f" table:formula={quoteattr('of:=' + cell.formula)}"
    if cell.rows * cell.columns > 1:
        attributes += f' table:number-rows-spanned="{cell.rows}" table:number-columns-spanned="{cell.columns}"'
    comment = f"<office:annotation><text:p>{cell.comment}</text:p></office:annotation>" * bool(cell.comment)
    return f"<table:table-cell {attributes}>{comment}{inside}</table:table-cell>"


def ods_parts(sheets: Sheets) -> dict[str, str | bytes]:
    tables = ""
    for name, rows in sheets.items():
        cells = ("".join(ods_cell(as_cell(value)) for value in row or [None]) for row in rows)
        body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
        tables += f"<table:table table:name={quoteattr(name)}>{body}</table:table>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return {
        "mimetype": kind,
        "content.xml": f'<office:document-content {ODS_NAMESPACES} office:version="1.2">{ODS_STYLES}'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        "META-INF/manifest.xml": '<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" '
        f'm:version="1.2"><m:file-entry m:full-path="/" m:media-type="{kind}"/>'
        '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
    }


FORMATS = {"book.xlsx": xlsx_parts, "book.ods": ods_parts}
