"""The board's picture, as a browser lays it out."""

from browser import Browser
from support import CommandTest, needs_speed

EDITIONS = ("spongebob", "classic", "trouble", "life-1977", "life-2013")
TILES = """[...document.querySelectorAll('.tile')].filter(tile => tile.getBoundingClientRect().width).map(tile => {
  const box = element => element.getBoundingClientRect().toJSON();
  const texts = [...tile.querySelectorAll('text')];
  return {words: texts.map(text => text.textContent), face: box(tile.querySelector('.face')), texts: texts.map(box)};
})"""


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


@needs_speed
class Board(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def words_by_space(self, edition):
        """Checks on the way that every space is drawn once, apart from the others and with its words inside it."""
        self.lifesim("simulate --detail --games 24 --out board.html --edition", edition)
        for width in (390, 900):
            page = self.browser.open(self.folder / "board.html", width=width)
            self.assertEqual((page.console_errors, page.scrolls_sideways), ([], False))
            tiles = page.evaluate(TILES)
            self.assertEqual(len(tiles), len(self.edition(edition)["board"]))
            for index, tile in enumerate(tiles):
                face = tile["face"]
                self.assertTrue(0 <= face["left"] and face["right"] <= width and face["width"] > 45, tile)
                self.assertFalse(any(overlap(face, other["face"]) for other in tiles[:index]), tile)
                for text in tile["texts"]:
                    self.assertTrue(face["left"] <= text["left"] and text["right"] <= face["right"], tile)
        return {tile["words"][0]: " ".join(tile["words"][1:]) for tile in tiles}

    def test_built_in_boards_show_kinds_amounts_pay_days_and_stops(self):
        words = {edition: self.words_by_space(edition) for edition in EDITIONS}
        for edition, space, expected in (
            ("classic", "college-start", "start college START"),
            ("classic", "1", "study grant $20,000"),
            ("classic", "12", "salary PAY DAY"),
            ("classic", "25", "wedding STOP"),
            ("classic", "147", "choose retirement home END"),
            ("spongebob", "main-16", "adopt pet STOP"),
            ("trouble", "red-1", "entry START"),
            ("life-1977", "12", "buy life $10,000 PASS"),
            ("life-1977", "17", "marry $2,000 STOP"),
            ("life-1977", "71", "detour → p1"),
            ("life-2013", "c2", "pay day $100,000 PAY DAY"),
        ):
            with self.subTest(edition=edition, space=space):
                self.assertEqual(words[edition][space], expected)

    def test_an_own_board(self):
        board = [
            {"id": "go", "kind": "start"},
            {"id": "a", "kind": "hop", "amount": 3, "next": ["b", "c", "d"]},
            {"id": "b", "kind": "plain", "effect": "pay space.toll", "toll": 5, "next": ["e"]},
            {"id": "c", "kind": "plain", "name": "<b>WWWWWWWWW 海綿海綿海綿 " * 4, "next": ["e"]},
            {"id": "d", "kind": "plain", "stop": True},
            {"id": "e", "kind": "hop", "amount": 1},
            {"id": "a-very-long-id-for-the-last-space", "kind": "retire"},
        ]
        rules = {"max_players": 4, "spinner": 2, "start_cash": 0}
        edition = {"format": 1, "game": "track", "name": "own", "currency": "gold", "rules": rules, "board": board}
        words = self.words_by_space(self.write("own.json", {**edition, "kinds": {"hop": "move space.amount"}}))
        self.assertEqual([words[space] for space in "abd"], ["hop 3", "plain* 5 gold", "plain STOP"])
        self.assertRegex(words["c"], "^<b>W.*…$")
