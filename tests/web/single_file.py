"""Opens build/lifesim.html from disk, with the network off."""

import base64
import json
import os

from support import ROOT
from workbench import WorkbenchTest

PAGE = ROOT / "build" / "lifesim.html"
LAST_BITS = 1e-9
CALL = """const [request, done] = arguments;
lifesim.call(request).then(reply => done(reply.json), error => done(JSON.stringify({error: error.message})));"""


class SingleFileTest(WorkbenchTest):
    def open_file(self, path=PAGE, cores=None):
        """In a fresh profile."""
        self.open_browser()
        self.browser.go_offline()
        self.driver.set_script_timeout(900)
        self.driver.get(path.as_uri())
        self.use_cores(cores or max(2, os.cpu_count()))

    def use_cores(self, cores):
        self.driver.execute_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {cores}, configurable: true}})")

    def in_page(self, command, *words):
        """As `result` gives it, from the engine in the page. An operand is a word of its own."""
        arguments = [[*word[2:].split(" ", 1), ""][:2] if word.startswith("--") else ["", word] for word in words]
        files = {path.name: base64.b64encode(path.read_bytes()).decode()
                 for path in self.folder.iterdir() if path.is_file()}
        request = {"command": command, "arguments": arguments, "files": files}
        return json.loads(self.driver.execute_async_script(CALL, request))

    def natively(self, command, *words):
        split = [part for word in words for part in (word.split(" ", 1) if word.startswith("--") else [word])]
        return self.result(command, *split)

    def assert_agrees_with_its_command_line(self, selector, words=""):
        return self.assert_equals_its_command_line(selector, words, LAST_BITS)

    def assert_alike(self, found, meant, path=""):
        """Words and counts are equal. Real numbers may differ in their last bits, as two maths libraries do."""
        if isinstance(meant, dict) and isinstance(found, dict) and found.keys() == meant.keys():
            for key in meant:
                self.assert_alike(found[key], meant[key], f"{path}.{key}")
        elif isinstance(meant, list) and isinstance(found, list) and len(found) == len(meant):
            for index, pair in enumerate(zip(found, meant)):
                self.assert_alike(*pair, f"{path}.{index}")
        elif isinstance(meant, float) and isinstance(found, float):
            self.assertLessEqual(abs(found - meant), LAST_BITS * max(1, abs(meant)), (path, found, meant))
        else:
            self.assertTrue(found == meant, f"{path}: {str(found)[:300]} is not {str(meant)[:300]}")
