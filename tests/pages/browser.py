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
from selenium.webdriver.firefox.service import Service as FirefoxService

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

    def __init__(self, downloads=None):
        self.downloads = downloads

    def __enter__(self):
        options = webdriver.ChromeOptions()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        if self.downloads:
            self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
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

    def go_offline(self):
        self.driver.set_network_conditions(offline=True, latency=0, throughput=0)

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


class Firefox(Browser):
    """Its driver shows neither the console nor the requests, so only what the page does is tested."""

    def __enter__(self):
        options = webdriver.FirefoxOptions()
        options.add_argument("--headless")
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(self.downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull,
                                 env=os.environ | {"MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"})
        self.driver = webdriver.Firefox(service=service, options=options)
        return self

    def set_screen(self, width, dark=False, height=844):
        self.driver.set_window_size(width, height)

    def go_offline(self):
        with self.driver.context(self.driver.CONTEXT_CHROME):
            self.driver.execute_script("Services.io.offline = true")

    def console_errors(self):
        return []

    def requests(self):
        return []
