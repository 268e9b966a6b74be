"""Steps through a report in Chromium, by its buttons and by the keyboard.

Usage: python3 tests/browser/step_through.py PATH_TO_QUEENFLOW
Needs chromium and chromedriver on PATH, and only Python's standard library.
"""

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
LEFT, RIGHT = "\ue012", "\ue014"
BOARD = ["--case", "1", "data/sample.txt"]
SHIPPING = ["data/shipping.csv", "--supplies", "data/shipping-supplies.csv"]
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


def queenflow(*arguments):
    return subprocess.run([PRODUCT, *arguments], cwd=ROOT, check=True, capture_output=True, text=True).stdout


def installed(name):
    return shutil.which(name) or sys.exit(f"{name} is not on PATH")


class Report(unittest.TestCase):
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

    def open(self, arguments, width=1200, scripts=True):
        page = self.folder / f"{self._testMethodName}.html"
        queenflow("report", *arguments, "-o", page)
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=screen)
        self.call("/goog/cdp/execute", cmd="Emulation.setScriptExecutionDisabled", params={"value": not scripts})
        self.call("/url", url=page.as_uri())

    def evaluate(self, expression, *arguments):
        return self.call("/execute/sync", script=f"return {expression}", args=arguments)

    def visible(self, selector, value="textContent"):
        elements = "[...document.querySelectorAll(arguments[0])].filter(one => one.getClientRects().length)"
        return self.evaluate(f"{elements}.map(one => one.{value})", selector)

    def click(self, selector):
        [element] = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/click")

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def stressed(self):
        """The path in the network's picture, numbered as the trace numbers it."""
        arcs = [self.visible(f".grows .arc.{look}", "dataset.arc") for look in ("next", "undo")]
        return sorted([int(arc) for arc in arcs[0]] + [-int(arc) for arc in arcs[1]])

    def follow(self, arguments, advance):
        steps = [json.loads(line) for line in queenflow("trace", "--json", *arguments).splitlines()]
        answer = self.visible(".grows .arc", "outerHTML.replace(/style=.*?>/, '')")
        self.click("[data-move=first]")
        self.assertEqual(self.visible(".grows .arc:not(.idle)"), [])
        for step in steps:
            advance()
            self.assertEqual(self.stressed(), sorted(step["arcs"]))
            self.assertIn(f"Total so far: {step['objective']}.", self.visible("#story")[0])
        advance()
        self.assertEqual(self.visible(".grows .arc", "outerHTML.replace(/style=.*?>/, '')"), answer)
        self.press(LEFT)
        self.assertEqual(self.stressed(), sorted(steps[-1]["arcs"]))

    def test_buttons_step_through_a_board(self):
        self.open(BOARD)
        self.follow(BOARD, lambda: self.click("[data-move=next]"))
        self.assertTrue(self.visible(".board .arc.next"))

    def test_keys_step_through_a_network_on_a_phone(self):
        self.open(SHIPPING, width=375)
        self.follow(SHIPPING, lambda: self.press(RIGHT))
        self.assertLessEqual(self.evaluate("document.documentElement.scrollWidth"), 375)

    def test_a_heading_sorts_its_column_by_value(self):
        self.open(SHIPPING)
        totals = self.visible("#plan td:last-child")
        for is_descending in (False, True):
            self.click("#plan th:last-child [role=button]")
            self.assertEqual(self.visible("#plan td:last-child"), sorted(totals, key=float, reverse=is_descending))

    def test_the_page_is_whole_without_scripts(self):
        self.open(BOARD, scripts=False)
        self.assertEqual(self.visible("button, [role=button]"), [])
        self.assertEqual(len(self.visible("#steps tbody tr")), 4)
        self.assertEqual(len(self.visible(".grows .arc.used")), 12)


if __name__ == "__main__":
    PRODUCT = Path(sys.argv.pop(1)).resolve()
    unittest.main()
