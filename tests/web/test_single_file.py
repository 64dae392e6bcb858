"""The workbench as one file: what a person does with it, and a copy that they send on."""

import base64
import json
import re

from selenium.webdriver.common.by import By

from browser import Firefox
from single_file import PAGE, SingleFileTest
from workbench import HOSTILE, ring


class SingleFile(SingleFileTest):
    def open_own(self, name):
        self.find(".games")
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(self.folder / name))

    def test_it_is_small(self):
        self.assertLess(PAGE.stat().st_size, 6_000_000)

    def test_a_workbook_is_changed_audited_played_and_sent_on(self):
        self.lifesim("edition export --to book.xlsx --edition", self.write("ring.json", ring(title=HOSTILE)))
        self.open_file()
        self.open_own("book.xlsx")
        self.change("board", "bold", "amount", "140")
        self.see("#figures", "Clearly moved")
        self.assert_agrees_with_its_command_line("#figures", "=140")
        self.press("Save a new workbook")
        meant = self.result("edition validate book.xlsx --set board.bold.amount=140")["hash"]
        self.assertEqual(self.result("edition validate", self.saved("ring-changed.xlsx"))["hash"], meant)
        self.press("Audit")
        self.press("Run the audit")
        verdict = self.assert_agrees_with_its_command_line("#audit")["verdict"]
        self.sit_down("learned")
        self.play_to_the_end()
        self.see("#play", "Your costliest choices")
        self.assert_agrees_with_its_command_line(".ending", "--review")
        self.press("Board")
        self.press("Save a copy with this game")
        copy = self.saved("ring-lifesim.html")
        self.assertLessEqual(set(self.browser.requests()), {PAGE.as_uri()})

        self.driver.get("about:blank")  # as good as closing the tab
        self.driver.get(PAGE.as_uri())
        self.press("Games")
        self.press("Carry on with book.xlsx")
        self.see("#changes", "board.bold.amount=140")
        self.assertEqual(len(self.learned_in_page("book.xlsx")), 1)

        self.open_file(copy)
        self.see("#title", HOSTILE)
        self.see("#changes", "board.bold.amount=140")
        self.assertEqual(len(self.learned_in_page("book.xlsx", ["set", "board.bold.amount=140"])), 1)
        self.press("Audit")
        self.see("#audit", verdict)
        self.press("Try the remedy")
        self.press("Undo")
        self.press("Undo")
        self.see("#changes", "None yet")
        self.driver.refresh()
        self.see("#changes", "None yet")

    def learned_in_page(self, name, *more):
        request = {"command": "learned", "arguments": [["edition", name], *more],
                   "files": {name: base64.b64encode((self.folder / name).read_bytes()).decode()}}
        return self.driver.execute_async_script("lifesim.call(arguments[0]).then(arguments[1])", request)["learned"]

    def test_an_audit_can_be_stopped_while_the_page_goes_on(self):
        self.open_file()
        self.click("button[value=classic]")
        self.press("Audit")
        self.press("Run the audit")
        self.find("#audit progress[value]")
        self.sit_down("master")
        self.answer(0)
        self.waiting_table()
        self.press("Audit")
        self.press("Stop", "//*[@id='audit']")
        self.see("#audit", "Partial result")

    def test_the_served_workbench_saves_a_copy_without_the_users_folders(self):
        self.open(str(self.folder / self.write("ring.json", ring())))
        self.change("board", "safe", "amount", "7")
        self.see("#changes", "=7")
        self.press("Save a copy with this game")
        copy = self.saved("ring-lifesim.html")
        game = base64.b64decode(re.search('id="game">([^<]*)', copy.read_text())[1]).decode()
        self.assertNotIn(self.folder.name, game)
        self.driver.get("about:blank")
        self.open_file(copy)
        self.result_in("#figures", "--edition ring.json --set board.safe.amount=7")

    def test_a_game_in_a_copy_is_only_data(self):
        audit = self.result("audit --edition trouble --games 24 --only seats")
        audit["results"]["verdict"] = HOSTILE
        game = {"format": 1, "id": HOSTILE, "source": "trouble", "files": {}, "players": HOSTILE, "strategy": None,
                "changes": [f"board.red-2.name={HOSTILE}"], "learned": {"../x.learned": HOSTILE},
                "audit": {"json": json.dumps(audit), "hash": ""}}
        for text, view, words in ((json.dumps(game), "Audit", HOSTILE), ("{cut sho", "", "damaged")):
            packed = base64.b64encode(text.encode()).decode()
            self.write("copy.html", PAGE.read_text().replace('id="game">', f'id="game">{packed}', 1))
            self.open_file(self.folder / "copy.html")
            if view:
                self.press(view)
            self.see("#audit" if view else "#banners", words)
            self.assertEqual(self.shown("img"), [])

    def test_a_browser_that_lacks_something_says_so_or_does_without(self):
        self.open_file()
        if isinstance(self.browser, Firefox):
            self.skipTest("only Chromium can be made to lack something")
        lacks = (("delete WebAssembly.Suspending; delete WebAssembly.promising", ".games", "Trouble"),
                 ("Worker = function () { throw new RangeError('Out of memory') }", "#games", "memory"),
                 ("delete window.DecompressionStream", "#banners", "too old"))
        for lack, selector, words in lacks:
            self.browser.call("Page.addScriptToEvaluateOnNewDocument", source=lack)
            self.driver.refresh()
            self.see(selector, words)
            if selector == ".games":
                self.assertEqual(self.in_page("simulate", "--games 500k")["results"]["games"], 500_000)
