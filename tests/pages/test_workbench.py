"""The workbench in a real browser, on a track, on Trouble and on a ring."""

import json
from urllib.parse import urlsplit

from selenium.webdriver.common.keys import Keys

from support import needs_speed
from workbench import HOSTILE, WorkbenchTest, ring


@needs_speed
class Workbench(WorkbenchTest):
    def figure(self, results, path):
        return next(figure for figure in results["figures"] if figure["path"] == path)

    def test_a_change_moves_the_figures_and_can_be_undone_saved_and_reloaded(self):
        self.open()
        self.assert_fits()
        self.click("button[value=classic]")
        self.click(".tile[data-row='2']")
        self.see("#editor", "course materials")
        self.type("amount", "500000" + Keys.ENTER)
        self.see("#figures", "seem to move: College minus career")
        results = self.assert_equals_its_command_line("#figures", "--set board.2.amount=500000")
        self.assertLess(self.figure(results, "routes.difference")["change"]["value"], 0)
        self.assertIn("$500,000", self.attributes(".tile.changed", "textContent")[0])
        self.assert_fits()

        self.change("decks.salary", "salary-20k", "salary", "ten")
        self.see("#editor", "Nothing was changed")
        self.change("rules", "", "spinner", "12")
        self.see("#changes", "rules.spinner=12")
        self.press("Undo")
        self.wait(lambda: "spinner" not in self.text("#changes"))
        self.driver.refresh()
        self.press("Redo")
        self.see("#changes", "rules.spinner=12")
        self.press("Save a variant")
        self.press("Save a new workbook")
        meant = self.result("edition validate classic --set board.2.amount=500000 --set rules.spinner=12")["hash"]
        for name in ("classic-changed.json", "classic-changed.xlsx"):
            self.assertEqual(self.result("edition validate", self.saved(name))["hash"], meant)

        self.choose("shade", "spaces")
        self.assert_equals_its_command_line("#board-pane", "--only spaces")
        self.assertEqual({urlsplit(url).netloc for url in self.browser.requests()}, {urlsplit(self.address).netloc})

    def test_the_board_and_its_form_work_by_keyboard(self):
        self.open("trouble")
        self.see("#board-pane", "Stand-in board and cards")
        self.result_in("#board-pane", "--games 8000")
        self.find("#shade").send_keys(Keys.TAB)
        for keys in (Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ENTER):
            self.driver.switch_to.active_element.send_keys(keys)
        self.driver.switch_to.active_element.send_keys("Lay-by" + Keys.ENTER)
        self.see("#changes", "board.red-3.name=Lay-by")
        self.see("#figures", "as they were")

    def test_a_saved_file_is_followed_with_each_mistake_at_its_place(self):
        self.lifesim("edition export --to game/ --edition", self.write("ring.json", ring()))
        self.open("game")
        self.assertIn(HOSTILE, self.attributes(".tile[data-row='4']", "aria-label")[0])
        self.result_in("#figures")
        sheet = self.read("game/board.csv")
        self.write("game/board.csv", sheet.replace("130", "lots"))
        self.see("#mistakes", "board.csv: row 5")
        self.click(".tile.mistaken[data-row='3']")
        self.see("#editor .field:has([name=amount]) .error", "'lots'")
        self.assert_fits()
        self.write("game/board.csv", sheet.replace("130", "900"))
        self.see("#figures", "Clearly moved")
        self.find("#figures .output:not(.busy)")
        self.press("Save this, or run it from a command line", "//*[@id='figures']")
        self.press("before-saving.json", "//*[@id='figures']")
        self.saved("before-saving.json").rename(self.folder / "before-saving.json")
        self.assert_equals_its_command_line("#figures", "--baseline")

        self.change("board", "safe", "amount", "5")
        self.see("#changes", "board.safe.amount=5")
        self.write("game/board.csv", sheet := sheet.replace("100", "6"))
        self.see("#banners", "new board.safe.amount")
        self.wait(lambda: "board.safe" not in self.text("#changes"))
        self.type("amount", "77")
        for row in ("bold", "safe"):
            self.choose("-row", row)
        self.assertEqual(self.attributes("[name=amount]", "value"), ["77"])

        self.change("kinds.gift", "", "effect", "collect space.amount;\ncollect 7")
        self.press("Save a variant")
        self.see("#banners", "keep it in the folder")
        variant = self.saved("ring-changed.json").rename(self.folder / "variant.json")
        self.assertEqual(self.edition(str(variant))["kinds"]["gift"]["effect"], ["collect space.amount;", "collect 7"])
        self.assertEqual(self.read("game/board.csv"), sheet)

    def test_own_files_are_dropped_or_picked_and_bad_ones_say_why(self):
        self.open()
        self.find(".games")
        self.drop({"notes.json": "{not json"})
        self.see("#mistakes", "notes.json: line 1")
        self.drop({"a.json": "{}", "b.json": "{}", "c.json": "{}"})
        self.see("#banners", "not clear which game")
        self.drop({"mine.json": json.dumps(ring(title=HOSTILE))})
        self.see("#title", HOSTILE)
        self.change("board", "safe", "amount", "7")
        self.see("#changes", "board.safe.amount=7")
        self.driver.refresh()
        self.see("#changes", "board.safe.amount=7")
        self.result_in("#figures", "mine.json")
        self.lifesim("edition export chutes --to book.xlsx")
        self.press("Games")
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(self.folder / "book.xlsx"))
        self.result_in("#figures", "book.xlsx")

    def test_an_audits_fault_is_shown_remedied_and_marked_as_intended(self):
        self.open(self.write("ring.json", ring()))
        self.press("Audit")
        self.click("#audit summary")
        self.find("[name='-vary']").send_keys("board.safe.amount\n board.bold.amount=50..200\n")
        self.press("Run the audit")
        results = self.assert_equals_its_command_line("#audit", "--vary board.safe.amount --vary board.bold.amount=50")
        self.assert_fits()
        index, fault = next(entry for entry in enumerate(results["faults"], 1) if entry[1]["topic"] == "fork")
        item = f"//ol[@class='faults']/li[{index}]"
        self.press("Show on the board", item)
        self.assertEqual(self.attributes(".tile.pointed", "data-row"), ["1", "2"])
        self.press("It is intended", item)
        self.see("#audit", "Marked as intended")
        self.press("Try the remedy", item)
        self.result_in("#figures", fault["remedy"]["set"][0])
        self.press("Save a variant")
        self.assertEqual(json.loads(self.saved("ring-changed.json").read_text())["intended"], [fault["path"]])
        self.driver.refresh()
        self.press("Audit")
        self.see("#audit", "The game has changed since this audit")
        self.press("Save this, or run it from a command line", "//*[@id='audit']")
        self.press("Save as a page", "//*[@id='audit']")
        self.assertIn(results["verdict"], self.saved("ring-audit.html").read_text())

    def test_an_audit_can_be_stopped(self):
        for edition in ("classic", "trouble"):
            self.open(edition)
            self.press("Audit")
            self.press("Run the audit")
            self.find("#audit progress[value]")
            self.press("Stop", "//*[@id='audit']")
            self.see("#audit", "Partial result")

    def test_a_strategys_answers_play_its_very_game(self):
        for edition, strategy in (("spongebob", "master"), ("trouble", "greedy"), ("ring.json", "random")):
            self.write("ring.json", ring())
            self.open(edition)
            told = self.results(f"replay --edition {edition} --lineup {strategy},random --seating fixed --seed 7")
            self.sit_down("random")
            choices = [event["taken"] for event in told["events"]
                       if event["event"] == "decision" and event["seat"] == 1 and len(event["options"]) > 1]
            while self.waiting_table() and not self.shown(".ending"):
                self.answer(choices.pop(0) if len(self.shown(".option")) > 1 else 0)
            self.see("#play", "Your costliest choices")
            self.assertTrue(self.shown("#play .plot"))
            played = self.assert_equals_its_command_line(".ending", "--review")
            self.assertEqual((played["events"], choices), (told["events"], []))
            self.assert_fits()

    def test_luck_is_forced_hints_are_given_and_moves_are_taken_back(self):
        self.open(self.write("ring.json", ring()))
        self.sit_down("you")
        self.press("Try a rule: force a spin or a card")
        self.type("spin", "9" + Keys.ENTER)
        self.see("#play", "Forced: spin=9")
        self.answer(0)
        self.see("#play .error", "9 cannot come up")
        self.press("Leave it to luck")
        self.wait(lambda: "Forced" not in self.text("#play"))
        self.type("spin", "2 2 1" + Keys.ENTER)
        self.see("#play", "Forced: spin=2")
        self.choose("card", "event=win")
        self.press("Force the card")
        self.see("#play", "event=win")
        self.answer(0)
        self.answer(0)
        self.waiting_table()
        self.press("Take back")
        self.see("#play", "Forced: spin=2, spin=1, event=win")
        self.press("Hint")
        self.find(".hint")
        hint = self.assert_equals_its_command_line("#play", "--hint")["question"]["hint"]["options"]
        self.assertEqual([option["clearly_worse"] for option in hint], [True, False])
        self.assertRegex(self.text(".hint"), r"clearly worse on the same luck: -\d")
        self.assert_fits()
        for option in (1, 0, 0, 0):  # bold; the friend spins 2 and goes by safe; then 1, onto the card
            self.answer(option)
        self.waiting_table()
        self.wait(lambda: sorted(pawn.get_attribute("data-space") for pawn in self.shown(".pawn")) == ["luck", "safe"])
        self.assertEqual(self.attributes(".numbers .figure", "textContent"), ["330", "100"])
        self.driver.refresh()
        self.see(".story", "receives 200")

    def test_strategies_are_written_compared_and_explained(self):
        for edition, decision, fact in (("spongebob", "raffle", "cash"), ("trouble", "move", "players"),
                                        ("ring.json", "fork", "cash")):
            self.write("ring.json", ring())
            self.open(edition)
            self.press("Strategies")
            self.choose("decision", decision)
            self.type("rule", "1 + ")
            self.see("#write .error", "a value is missing")
            self.press(fact)
            self.see("#write", "Your strategy is sound")
            self.press("Save your strategy")
            strategy = self.saved("my-strategy.json").rename(self.folder / "my-strategy.json")
            self.assertEqual(json.loads(strategy.read_text())["decide"], {decision: f"1 + {fact}"})
            self.press("Try it")
            self.assert_equals_its_command_line("#contest", "--a my-strategy.json")
            self.assert_fits()
        self.press("Explain")
        self.assert_equals_its_command_line("#how-to-win")

    def test_a_second_tab_and_a_stopped_server_lose_nothing(self):
        self.open("trouble")
        first = self.driver.current_window_handle
        self.change("rules", "", "pegs_needed", "3")
        self.see("#changes", "pegs_needed=3")
        self.driver.switch_to.new_window("tab")
        self.driver.get(self.address)
        self.change("rules", "", "cars", "2")
        self.see("#changes", "cars=2")
        self.driver.close()
        self.driver.switch_to.window(first)
        self.see("#banners", "another tab")
        self.result_in("#figures", "--set rules.pegs_needed=3 --set rules.cars=2")

        self.server.kill()
        self.see("#banners", "lifesim has stopped")
        self.type("spinner", "7" + Keys.ENTER)
        self.see("#editor", "lifesim has stopped")
        self.assertEqual(self.attributes("[name=spinner]", "value"), ["7"])
        self.driver.get("about:blank")
        self.browser.console_errors()  # the browser's own, of the refused connections
        self.serve("trouble", port=urlsplit(self.address).port)
        self.driver.get(self.address)
        self.result_in("#figures", "--set rules.pegs_needed=3 --set rules.cars=2")
