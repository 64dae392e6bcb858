"""Opens local pages in headless Chromium, over the DevTools protocol on a pipe.

    with Browser() as browser:
        page = browser.open("report.html", width=390, dark=False)
        assert not (page.console_errors or page.requests or page.scrolls_sideways)
"""

from __future__ import annotations

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Message = dict[str, Any]

TIMEOUT_SECONDS = 120
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]
# Chromium reads from descriptor 3 and writes to 4, and subprocess cannot renumber descriptors.
LAUNCHER = """
import os, sys
os.dup2(int(sys.argv[1]), 3)
os.dup2(int(sys.argv[2]), 4)
os.execv(sys.argv[3], sys.argv[3:])
"""
SURVEY = """({
  scrollsSideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
  text: document.body.innerText,
  figures: [...document.querySelectorAll('[data-path][data-value]')].map(element => [
    element.dataset.path, element.dataset.value, (element.querySelector('title') ?? element).textContent]),
})"""


class BrowserError(RuntimeError):
    pass


@dataclass
class Page:
    console_errors: list[str]
    requests: list[str]  # all but the file itself and data: URLs
    scrolls_sideways: bool
    figures: list[tuple[str, float, str]]  # path, value and text; a mark in a chart gives its text on hover
    text: str
    _browser: Browser
    _session: str

    def evaluate(self, expression: str) -> Any:
        reply = self._browser.call("Runtime.evaluate", self._session, expression=expression, returnByValue=True)
        return reply["result"]["value"]

    def screenshot(self, png_path: str | Path, around: str = "html") -> None:
        """Saves the element that the selector picks, however tall."""
        box = self.evaluate(f"document.querySelector({json.dumps(around)}).getBoundingClientRect().toJSON()")
        clip = {"scale": 1, **{key: box[key] for key in ("x", "y", "width", "height")}}
        shot = self._browser.call("Page.captureScreenshot", self._session, clip=clip, captureBeyondViewport=True)
        Path(png_path).write_bytes(base64.b64decode(shot["data"]))


class Browser:
    def __enter__(self) -> Browser:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        if program is None:
            raise BrowserError("chromium is not on PATH")
        self._profile = tempfile.TemporaryDirectory(prefix="lifesim-chromium-", ignore_cleanup_errors=True)
        self._log = tempfile.TemporaryFile()
        command = [program, *FLAGS, f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")

        its_input, commands = os.pipe()
        self._replies, its_output = os.pipe()
        self._commands = os.fdopen(commands, "wb")
        its_ends = [_moved_above_four(its_input), _moved_above_four(its_output)]
        self._process = subprocess.Popen(
            [sys.executable, "-c", LAUNCHER, *map(str, its_ends), *command, "about:blank"],
            pass_fds=its_ends,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
        )
        for descriptor in its_ends:
            os.close(descriptor)
        self._unread = bytearray()
        self._events: list[Message] = []
        self._last_id = 0
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._commands.close()  # Chromium quits when its pipe closes.
            self._process.wait(timeout=10)
        except (OSError, subprocess.TimeoutExpired):
            self._process.kill()
            self._process.wait()
        os.close(self._replies)
        self._log.close()
        self._profile.cleanup()

    def open(self, html_path: str | Path, width: int = 390, dark: bool = False) -> Page:
        url = Path(html_path).resolve(strict=True).as_uri()
        session = self._new_tab(width, dark)
        self._events.clear()
        navigation = self.call("Page.navigate", session, url=url)
        if "errorText" in navigation:
            raise BrowserError(f"cannot open {url}: {navigation['errorText']}")
        loader = navigation["loaderId"]
        while ("load", loader) not in [(e["name"], e["loaderId"]) for e in self._seen(session, "Page.lifecycleEvent")]:
            self._events.append(self._receive())

        survey = self.call("Runtime.evaluate", session, expression=SURVEY, returnByValue=True)["result"]["value"]
        sent = self._seen(session, "Network.requestWillBeSent")
        requests = [event["request"]["url"] for event in sent if event["requestId"] != loader]
        return Page(
            console_errors=self._console_errors(session),
            requests=[request for request in requests if not request.startswith("data:")],
            scrolls_sideways=survey["scrollsSideways"],
            figures=[(path, float(value), text) for path, value, text in survey["figures"]],
            text=survey["text"],
            _browser=self,
            _session=session,
        )

    def call(self, method: str, session: str | None = None, **params: Any) -> Message:
        """Runs one DevTools command, and keeps the events that arrive meanwhile."""
        self._last_id += 1
        request: Message = {"id": self._last_id, "method": method, "params": params}
        if session:
            request["sessionId"] = session
        self._commands.write(json.dumps(request).encode() + b"\0")
        self._commands.flush()
        while (message := self._receive()).get("id") != self._last_id:
            self._events.append(message)
        if "error" in message:
            raise BrowserError(f"{method}: {message['error']}")
        return dict(message["result"])

    def _new_tab(self, width: int, dark: bool) -> str:
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        session: str = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable", session)
        self.call("Page.setLifecycleEventsEnabled", session, enabled=True)
        self.call("Emulation.setScrollbarsHidden", session, hidden=True)
        # A mobile viewport would zoom out to fit a wide page, and so hide the fault.
        screen = {"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", session, **screen)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", session, features=[scheme])
        return session

    def _seen(self, session: str, method: str) -> list[Message]:
        return [e["params"] for e in self._events if e.get("sessionId") == session and e.get("method") == method]

    def _console_errors(self, session: str) -> list[str]:
        errors = [e["entry"]["text"] for e in self._seen(session, "Log.entryAdded") if e["entry"]["level"] == "error"]
        for event in self._seen(session, "Runtime.consoleAPICalled"):
            if event["type"] in ("error", "assert"):
                errors.append(" ".join(str(arg.get("value", arg.get("description"))) for arg in event["args"]))
        for event in self._seen(session, "Runtime.exceptionThrown"):
            details = event["exceptionDetails"]
            errors.append(details.get("exception", {}).get("description", details["text"]))
        return errors

    def _receive(self) -> Message:
        while (end := self._unread.find(b"\0")) < 0:
            if not select.select([self._replies], [], [], TIMEOUT_SECONDS)[0]:
                raise BrowserError(f"chromium said nothing for {TIMEOUT_SECONDS} seconds")
            chunk = os.read(self._replies, 1 << 20)
            if not chunk:
                self._log.seek(0)
                raise BrowserError("chromium quit:\n" + self._log.read().decode(errors="replace")[-2000:])
            self._unread += chunk
        message: Message = json.loads(self._unread[:end])
        del self._unread[: end + 1]
        return message


def _moved_above_four(descriptor: int) -> int:
    moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, 5)
    os.close(descriptor)
    return moved
