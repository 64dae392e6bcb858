"""build/lifesim.html against the program's SSE4 lanes, and two workers against one.

    PYTHONPATH=tests/web:tests/pages:tests/commands /usr/bin/python3 bench/page_speed.py
"""

import json
import subprocess
import time
import unittest

from single_file import PAGE, SingleFileTest
from support import ROOT

CASES = [("spongebob", "college,career", "1M"), ("classic", "college,career", "1M"), ("classic", "master", "300k"),
         ("trouble", "greedy", "300k"), ("life-2013", "master", "150k"), ("landlords", "random", "300k")]
# By the page's own clock, since the driver takes seconds to look at every space.
BOARD_IS_DRAWN = """const [done] = arguments;
const look = () => document.querySelector('.tile')?.getClientRects().length
  ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
requestAnimationFrame(look);"""


def native_games_a_second(edition, players):
    words = [ROOT / "build/lifesim-bench", f"--benchmark_filter=^(lineup|examples)/{edition}/{players}/SSE4",
             "--benchmark_format=json"]
    (case,) = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["benchmarks"]
    return 1e9 / (case["spins_per_game"] * case["spin_ns"])


class Speed(SingleFileTest):
    def seconds(self, cores, *words):
        self.use_cores(cores)
        start = time.perf_counter()
        result = self.in_page(*words)
        return time.perf_counter() - start, result

    def test_opening(self):
        self.open_file()
        self.click("button[value=classic]")
        self.press("Save a copy with this game")
        copy = self.saved("classic-lifesim.html")
        self.driver.get("about:blank")
        self.open_browser()
        self.driver.get(copy.as_uri())
        seconds = self.driver.execute_async_script(BOARD_IS_DRAWN) / 1000
        print(f"\n{PAGE.stat().st_size / 1e6:.1f} MB. A copy shows its board in {seconds:.1f} s.")

    def test_playing(self):
        self.open_file()
        print(f"\n{'':32}one / SSE4   two / one")
        for edition, players, games in CASES:
            lineup = ",".join((players.split(",") * 4)[:4])
            words = ("simulate", f"--edition {edition}", f"--lineup {lineup}", f"--games {games}")
            one, result = min((self.seconds(1, *words) for _ in range(2)), key=lambda timed: timed[0])
            two = min(self.seconds(2, *words)[0] for _ in range(2))
            share = result["results"]["games"] / one / native_games_a_second(edition, players)
            print(f"{edition + ', ' + players:32}{share:10.2f}{one / two:12.2f}")

    def test_whole_audits(self):
        for edition in ("landlords", "spongebob"):
            times = []
            for cores in (1, 2):
                self.open_file()  # with nothing learned yet
                times.append(self.seconds(cores, "audit", f"--edition {edition}")[0])
            print(f"\naudit of {edition}: {times[0]:.0f} s on one, {times[1]:.0f} s on two: {times[0] / times[1]:.2f}")


if __name__ == "__main__":
    unittest.main()
