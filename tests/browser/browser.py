"""A headless Chromium that opens pages which queenflow writes. Uses only Python's standard library."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PRODUCT = Path(os.environ.get("QUEENFLOW", ROOT / "target/debug/queenflow")).resolve()
PHONE, DESK = 375, 1200
LEFT, RIGHT, ENTER, ESCAPE, SHIFT = "\ue012", "\ue014", "\ue007", "\ue00c", "\ue008"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def queenflow(*arguments, status=0):
    done = subprocess.run([PRODUCT, *arguments], cwd=ROOT, check=False, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def installed(name):
    return shutil.which(name) or sys.exit(f"{name} is not on PATH")


class BrowserTest(unittest.TestCase):
    """The tests of one class share a browser. An error in a page's script fails the test."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        driver = subprocess.Popen([installed("chromedriver"), "--port=0"], stdout=subprocess.PIPE, text=True)
        cls.enterClassContext(driver)
        cls.addClassCleanup(driver.terminate)
        port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        cls.address = f"http://127.0.0.1:{port}/session"
        flags = [*FLAGS, f"--user-data-dir={cls.folder / 'profile'}"]
        # Chromium refuses to start as root with its sandbox on.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        options = {
            "goog:chromeOptions": {"binary": installed("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "SEVERE"},
        }
        cls.address += "/" + cls.call("", capabilities={"alwaysMatch": options})["sessionId"]
        cls.addClassCleanup(cls.call, "", method="DELETE")

    @classmethod
    def call(cls, path, method="POST", **body):
        request = urllib.request.Request(cls.address + path, json.dumps(body).encode(), method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def tearDown(self):
        self.assertEqual(self.call("/se/log", type="browser"), [])

    def save(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.folder / name

    def open(self, arguments, width=DESK, scripts=True, status=0):
        page = self.folder / f"{self._testMethodName}.html"
        queenflow("report", *arguments, "-o", page, status=status)
        self.show(page, width, scripts)

    def show(self, page, width=DESK, scripts=True):
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=screen)
        self.call("/goog/cdp/execute", cmd="Emulation.setScriptExecutionDisabled", params={"value": not scripts})
        self.call("/url", url=page.as_uri())

    def evaluate(self, expression, *arguments):
        return self.call("/execute/sync", script=f"return {expression}", args=arguments)

    def visible(self, selector, value="textContent"):
        elements = "[...document.querySelectorAll(arguments[0])].filter(one => one.getClientRects().length)"
        return self.evaluate(f"{elements}.map(one => one.{value})", selector)

    def boxes(self, selector):
        return self.visible(selector, "getBoundingClientRect().toJSON()")

    def rows(self, selector):
        return [row.split("\t") for row in self.visible(f"{selector} tbody tr", "innerText")]

    def click(self, selector):
        """Clicks the middle of the first that is shown."""
        shown = "[...document.querySelectorAll(arguments[0])].find(one => one.getClientRects().length)"
        self.evaluate(f"{shown}.scrollIntoView({{block: 'center', inline: 'center'}})", selector)
        self.drag(self.boxes(selector)[0], 0, 0)

    def drag(self, box, across, down, pointer="mouse"):
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        moves = [{"type": "pointerMove", "x": x + across * end, "y": y + down * end, "duration": 0} for end in (0, 1)]
        strokes = [moves[0], {"type": "pointerDown", "button": 0}, moves[1], {"type": "pointerUp", "button": 0}]
        device = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.call("/actions", actions=[{**device, "actions": strokes}])

    def press(self, keys, holding=""):
        strokes = [("keyDown", key) for key in holding]
        strokes += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        strokes += [("keyUp", key) for key in holding]
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def search(self, text):
        self.press(ESCAPE)
        self.evaluate("document.activeElement.blur()")
        self.press("/" + text)

    def settle(self):
        """Lets the events that are already due be handled."""
        self.call("/execute/async", script="requestAnimationFrame(() => setTimeout(arguments[0]))", args=[])
