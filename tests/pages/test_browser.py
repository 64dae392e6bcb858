"""The page tests pass when the browser reports nothing, so it must be shown to notice each fault."""

import struct
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from browser import Browser, Page  # noqa: E402


class BrowserTest(unittest.TestCase):
    browser: Browser
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(Browser())

    def show(self, body: str, width: int = 390, dark: bool = False) -> Page:
        path = self.folder / "a page.html"
        path.write_text(f'<!DOCTYPE html><meta charset="utf-8"><body>{body}', encoding="utf-8")
        return self.browser.open(path, width=width, dark=dark)

    def test_a_clean_page_has_no_faults(self) -> None:
        page = self.show('<p>Привет</p><link rel="stylesheet" href="data:text/css,">')
        self.assertEqual((page.console_errors, page.requests, page.scrolls_sideways), ([], [], False))
        self.assertEqual(page.text, "Привет")

    def test_notices_logged_and_thrown_errors(self) -> None:
        page = self.show("<script>console.error('logged'); throw new Error('thrown')</script>")
        self.assertEqual(len(page.console_errors), 2)
        self.assertIn("logged", page.console_errors[0])
        self.assertIn("thrown", page.console_errors[1])

    def test_notices_bad_svg(self) -> None:
        self.assertTrue(self.show('<svg><rect x="nan%"/></svg>').console_errors)

    def test_notices_a_request(self) -> None:
        self.assertEqual(self.show('<img src="missing.png">').requests, [(self.folder / "missing.png").as_uri()])

    def test_notices_sideways_scroll(self) -> None:
        wide = '<div style="width:500px">wide</div>'
        self.assertTrue(self.show(wide).scrolls_sideways)
        self.assertFalse(self.show(wide, width=800).scrolls_sideways)
        self.assertFalse(self.show(f'<div style="overflow-x:auto">{wide}</div>').scrolls_sideways)

    def test_reads_figures_from_text_and_charts(self) -> None:
        page = self.show(
            '<span data-path="a.0" data-value="0.25">25%</span><span data-path="a.1">n/a</span>'
            '<svg><g data-path="b" data-value="-1e-07"><title>tiny</title><text>0</text></g></svg>'
        )
        self.assertEqual(page.figures, [("a.0", 0.25, "25%"), ("b", -1e-7, "tiny")])

    def test_switches_to_dark(self) -> None:
        body = "<style>@media (prefers-color-scheme: dark) { p { display: none } }</style><p>light</p>"
        self.assertEqual(self.show(body).text, "light")
        self.assertEqual(self.show(body, dark=True).text, "")

    def test_a_screenshot_holds_the_whole_page(self) -> None:
        path = self.folder / "page.png"
        self.show('<style>body { margin: 0 }</style><div style="height:3000px"></div>').screenshot(path)
        self.assertEqual(struct.unpack(">II", path.read_bytes()[16:24]), (390, 3000))


if __name__ == "__main__":
    unittest.main()
