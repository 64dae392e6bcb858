"""How long a person waits in the workbench, by the page's own clock; and the README's picture.

    PYTHONPATH=tests/pages:tests/commands /usr/bin/python3 bench/page_waits.py Waits
"""

import json
import statistics
import time
import unittest

from support import ROOT
from workbench import WorkbenchTest

TRIES = 9
# From a click to the first frame after the page shows what was awaited.
TIMED = """const [clicked, awaited, done] = arguments;
const isThere = new Function('old', `return ${awaited}`);
const old = document.querySelector('.question');
const start = performance.now();
document.querySelector(clicked).click();
const watcher = new MutationObserver(() => {
  if (!isThere(old)) return;
  watcher.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
});
watcher.observe(document.body, {childList: true, subtree: true});"""


def long_board(spaces):
    board = [{"id": str(row), "kind": "stall", "amount": 10 * (row * 7 % 23)} for row in range(spaces)]
    board[0], board[-1] = {"id": "0", "kind": "start"}, {"id": "end", "kind": "retire"}
    stall = {"effect": "choose deal { sure { collect space.amount } bet { collect 20 * roll(10) } }"}
    return {"format": 1, "game": "track", "board": board, "rules": {"max_players": 4, "spinner": 10, "start_cash": 0},
            "kinds": {"stall": stall}}


class Waits(WorkbenchTest):
    def timed(self, clicked, awaited):
        return self.driver.execute_async_script(TIMED, clicked, awaited)

    def test_waits(self):
        editions = ["classic", "life-2013", "trouble", "landlords", ROOT / "bench/games/auction-house.json",
                    self.write("long.json", long_board(1000))]
        print(f"\n{'Median and worst, in ms':24}{'first figures':>16}{'a move':>16}{'a hint':>16}")
        for edition in editions:
            self.open(edition)
            self.result_in("#figures", "--games 40000")
            edits, moves, hints = [], [], []
            self.choose("-part", "rules")
            key = "pegs_needed" if edition == "trouble" else "start_cash"
            for value in range(11, 11 + TRIES):  # each while the run of the last is under way
                self.type(key, str(value))
                line = "document.querySelector('#figures pre').textContent"
                edits.append(self.timed("#editor .primary", f"{line}.includes({json.dumps(f'{key}={value} ')})"))
                time.sleep(0.7)
            self.press("Remove")
            self.sit_down("learned", "learned", "learned")
            while self.waiting_table() and len(moves) < 40 and not self.shown(".ending"):
                if len(hints) < TRIES and len(self.shown(".option")) > 1:
                    hints.append(self.timed(".question .row button", "document.querySelector('.hint')"))
                moves.append(self.timed(".option", "document.querySelector('.question') !== old"))
            waits = (f"{statistics.median(times):.0f}, {max(times):.0f}" for times in (edits, moves, hints))
            print(f"{str(edition).split('/')[-1]:24}" + "".join(f"{wait:>16}" for wait in waits))


class Picture(WorkbenchTest):
    def test_picture(self):
        self.open("classic")
        self.browser.set_screen(1500, height=860)
        self.change("board", "1", "amount", "500000")
        self.result_in("#figures", "=500000 --players 4 --only seats,routes,length,comebacks --games 200000")
        self.find("#figures .output:not(.busy)")
        self.browser.evaluate("document.querySelectorAll('#side, #board-pane').forEach(pane => pane.scrollTop = 0)")
        self.driver.save_screenshot(str(ROOT / "docs/workbench.png"))


if __name__ == "__main__":
    unittest.main()
