"""Uses the workbench as a person would: by what it shows, with the mouse and the keyboard."""

import json
import os
import shlex
import time

from selenium.common.exceptions import (ElementClickInterceptedException, ElementNotInteractableException,
                                        StaleElementReferenceException)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from browser import Browser, Firefox
from support import CommandTest, at_path

PATIENCE_SECONDS = 180
REDRAWN = [ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException]
# Read in one step, since a longer run may replace them at any moment.
SHOWN = """const part = document.querySelector(arguments[0]);
return {line: [...part.querySelectorAll('.again pre')].pop()?.textContent, text: part.innerText,
        figures: [...part.querySelectorAll('[data-path][data-value]')].map(e => [e.dataset.path, +e.dataset.value])}"""
DROP = """const data = new DataTransfer();
for (const [name, text] of Object.entries(arguments[0])) data.items.add(new File([text], name));
document.body.dispatchEvent(new DragEvent('drop', {dataTransfer: data, bubbles: true, cancelable: true}));"""
HOSTILE = "<img src=x onerror=alert(1)></script>"


def ring(**more):
    """The bold branch pays far more, so an audit has a fault and a remedy for it."""
    board = [{"id": "go", "kind": "start"}, {"id": "fork", "kind": "plain", "next": ["safe", "bold"]},
             {"id": "safe", "kind": "gift", "amount": 100, "next": "luck"},
             {"id": "bold", "kind": "gift", "amount": 130},
             {"id": "luck", "kind": "plain", "effect": "draw event", "name": HOSTILE, "next": "go"}]
    return {"format": 1, "game": "track", "name": "ring", "board": board,
            "rules": {"max_players": 2, "spinner": 2, "start_cash": 0, "rounds": 6},
            "kinds": {"gift": {"when": "pass", "effect": "collect space.amount"}},
            "decks": {"event": [{"id": "win", "effect": "collect 200"}, {"id": "lose", "effect": "collect 1"}]}} | more


class WorkbenchTest(CommandTest):
    def open_browser(self):
        (self.folder / "saved").mkdir(exist_ok=True)
        kind = Firefox if os.environ.get("LIFESIM_BROWSER") == "firefox" else Browser
        self.browser = self.enterContext(kind(self.folder / "saved"))
        self.driver = self.browser.driver
        self.browser.set_screen(1600, height=950)
        self.addCleanup(lambda browser=self.browser: self.assertEqual(browser.console_errors(), []))

    def serve(self, *words, port=0):
        self.server = self.start("workbench --no-open --port", port, *words)
        self.address = self.server.stdout.readline().strip()
        self.addCleanup(self.driver.get, "about:blank")

    def open(self, *words):
        if hasattr(self, "driver"):
            self.driver.get("about:blank")
        else:
            self.open_browser()
        self.serve(*words)
        self.driver.get(self.address)

    def wait(self, condition, what=""):
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.02, REDRAWN)
        return waiting.until(lambda _: condition(), what)

    def shown(self, selector, by=By.CSS_SELECTOR, read=lambda element: element):
        """It looks again if the page is redrawn meanwhile."""
        def look():
            return [[read(element) for element in self.driver.find_elements(by, selector) if element.is_displayed()]]
        return self.wait(look)[0]

    def attributes(self, selector, name):
        return self.wait(lambda: self.shown(selector, read=lambda element: element.get_attribute(name)), selector)

    def find(self, selector):
        def first_shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((element for element in found if element.is_displayed()), None)
        return self.wait(first_shown, selector)

    def click(self, selector, by=By.CSS_SELECTOR):
        def try_it():
            for element in self.shown(selector, by):
                if element.is_enabled():
                    self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
                    element.click()
                    return True
        self.wait(try_it, selector)

    def press(self, words, within=""):
        self.click(f'{within}//*[self::button or self::a or self::summary][normalize-space()="{words}"]', By.XPATH)

    def choose(self, name, value):
        self.wait(lambda: not Select(self.find(f"select[name='{name}'], select#{name}")).select_by_value(value))

    def type(self, name, text):
        def try_it():
            field = self.find(f"[name='{name}']")
            field.send_keys(Keys.CONTROL, "a")
            field.send_keys(text)
            return True
        self.wait(try_it, name)

    def text(self, selector):
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)})?.innerText ?? ''")

    def see(self, selector, words):
        self.wait(lambda: words in self.text(selector), f"{words!r} in {selector}")

    def result_in(self, selector, words=""):
        """Its command line, text and figures, once that line has these words."""
        def ready():
            result = self.driver.execute_script(SHOWN, selector)
            return result if words in (result["line"] or "") and result["line"] else None
        return self.wait(ready, f"a result of {words!r} in {selector}")

    def assert_equals_its_command_line(self, selector, words="", within=0):
        shown = self.result_in(selector, words)
        result = json.loads(self.lifesim("", *shlex.split(shown["line"])[1:], "--json").stdout)
        self.assertTrue(shown["figures"])
        for path, value in shown["figures"]:
            figure = at_path(result, path)
            figure = figure["value"] if isinstance(figure, dict) else figure
            self.assertLessEqual(abs(value - figure), within * max(1, abs(figure)), path)
        return result["results"]

    def change(self, part, row, key, text):
        self.choose("-part", part)
        if row:
            self.choose("-row", row)
        self.type(key, text)
        self.press("Apply")

    def saved(self, name):
        path = self.folder / "saved" / name
        self.wait(lambda: path.exists() and path.stat().st_size, name)
        return path

    def drop(self, files):
        self.driver.execute_script(DROP, files)

    def sit_down(self, *rivals, seed=7):
        self.press("Play")
        self.choose("seats", str(1 + len(rivals)))
        for seat, strategy in enumerate(rivals, 2):
            self.choose(f"seat-{seat}", strategy)
        self.type("seed", str(seed))
        self.press("Start the game")

    def waiting_table(self):
        self.find("#play > .output:not(.busy) :is(.question, .ending)")
        return self.result_in("#play")

    def answer(self, option):
        self.waiting_table()
        self.click(f".option:nth-child({option + 1})")

    def play_to_the_end(self):
        while self.waiting_table() and not self.shown(".ending"):
            self.answer(0)

    def assert_fits(self):
        """No pane scrolls sideways, on a phone or a wide screen, light or dark."""
        for width, dark in ((400, True), (1600, False)):
            self.browser.set_screen(width, dark, 950)
            time.sleep(0.1)
            self.assertEqual(self.browser.evaluate("""[document.documentElement, ...document.querySelectorAll(
                '#board-pane, #side')].filter(pane => pane.scrollWidth > pane.clientWidth).map(pane => pane.id)"""), [])
