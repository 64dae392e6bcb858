"""Headless Chromium, through Selenium.

    with Browser() as browser:
        page = browser.open("report.html", width=390, dark=False)
        assert not (page.console_errors or page.requests or page.scrolls_sideways)
"""

import base64
import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--hide-scrollbars"]
SURVEY = """({
  scrollsSideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
  text: document.body.innerText,
  figures: [...document.querySelectorAll('[data-path][data-value]')].map(element => [
    element.dataset.path, element.dataset.value, (element.querySelector('title') ?? element).textContent]),
})"""


@dataclass
class Page:
    console_errors: list
    requests: list  # all but the file itself and data: URLs
    scrolls_sideways: bool
    figures: list  # path, value and text; a mark in a chart gives its text on hover
    text: str
    browser: "Browser"

    def evaluate(self, expression):
        return self.browser.evaluate(expression)

    def screenshot(self, png_path, around="html"):
        """Saves the element that the selector picks, however tall."""
        box = self.evaluate(f"document.querySelector({json.dumps(around)}).getBoundingClientRect().toJSON()")
        clip = {"scale": 1, **{key: box[key] for key in ("x", "y", "width", "height")}}
        shot = self.browser.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        Path(png_path).write_bytes(base64.b64decode(shot["data"]))


class Browser:
    """With a fresh profile."""

    def __enter__(self):
        options = webdriver.ChromeOptions()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def call(self, method, **params):
        return self.driver.execute_cdp_cmd(method, params)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def set_screen(self, width, dark=False, height=844):
        # A mobile viewport would zoom out to fit a wide page, and so hide the fault.
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", features=[scheme])

    def console_errors(self):
        """Since this was last asked."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def requests(self):
        """Since this was last asked."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith(("data:", "blob:", "chrome"))]

    def open(self, html_path, width=390, dark=False):
        url = Path(html_path).resolve(strict=True).as_uri()
        self.driver.get("about:blank")
        self.console_errors()
        self.requests()
        self.set_screen(width, dark)
        self.driver.get(url)
        survey = self.evaluate(SURVEY)
        return Page(self.console_errors(), [request for request in self.requests() if request != url],
                    survey["scrollsSideways"], [(path, float(value), text) for path, value, text in survey["figures"]],
                    survey["text"], self)
