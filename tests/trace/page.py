#!/usr/bin/python3
"""The HTML timeline in Chromium, under a real mouse and keyboard. The first argument is the folder
of the test programs. This is Debian's Python, which has Debian's Selenium."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.by import By

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(sys.argv.pop(1)).resolve()
TITLES_WIDTH = 132  # the pixels to the left of the axis
NS_IN = {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9}


def run(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def times_in(text):
    found = re.findall(r"([\d,.]+) (ns|µs|ms|s)\b", text)
    return [float(number.replace(",", "")) * NS_IN[unit] for number, unit in found]


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.example = run(ROOT / "boards/run", "qemu-rv32", ROOT / "examples/late-frame/firmware.c")
        options = webdriver.ChromeOptions()

        # Chromium's sandbox cannot start as root or in most containers, and the page is our own.
        for flag in ["headless", "no-sandbox", "disable-gpu", "disable-background-networking"]:
            options.add_argument("--" + flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        """No script failed, and the page asked for nothing that its policy refuses."""
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, log, width=1400, scheme="light"):
        page = self.scratch / "page.html"
        screen = {"width": width, "height": 1200, "deviceScaleFactor": 1, "mobile": False}
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}

        page.write_bytes(run(PROGRAMS / "tool-cyclet", "report", "--format=html", "-", given=log))
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        self.browser.get(page.as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [each.text for each in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, words):
        self.browser.find_element(By.XPATH, f"//*[text()='{words}']").click()

    def shown(self):
        return times_in(self.find("output").text)

    def actions(self):
        return ActionChains(self.browser, duration=0)

    def offset_of(self, ns):
        """From the middle of the canvas."""
        begin, end = self.shown()
        width = self.find("#lanes").rect["width"]
        return round(
            TITLES_WIDTH + (ns - begin) / (end - begin) * (width - TITLES_WIDTH) - width / 2
        )

    def under(self, ns):
        """What the page says as the mouse moves down the timeline at this instant."""
        lanes = self.find("#lanes")
        x, half = self.offset_of(ns), int(lanes.rect["height"] / 2)
        said = []
        for y in range(30 - half, half, 14):
            self.actions().move_to_element_with_offset(lanes, x, y).perform()
            said.append(self.find("#chosen").text)
        return "\n".join(said)

    # Frame 37 begins at 37 * 16 ms, give or take the start. The radio has the CPU from 1 to 9 ms
    # after that, for 8 ms of 50 cycles a microsecond.
    def test_the_example_opens_on_its_late_call_and_shows_who_ran_instead(self):
        self.open(self.example)
        begin, end = self.shown()

        self.assertRegex(self.find(".answer.bad").text, "Call 37 took 11.* 8.0 ms in task radio")
        self.assertEqual(self.texts(".card h3")[:3], ["Deadlines", "Load", "Costliest regions"])
        self.assertRegex(
            self.find("#chosen").text, "^frame · in task audio .* call 37, the worst miss"
        )
        self.assertTrue(585e6 < begin < 592e6 and 605e6 < end < 612e6, (begin, end))
        said = self.under(597e6)
        self.assertRegex(said, r"receive · in task radio · 8\.\d+ ms .* 40[0-3],\d{3} cycles")
        self.assertIn("packets waiting = 16", said)
        self.assertIn("decode · in task audio", said)
        self.assertNotIn("filter", said)

    def test_a_drag_pans_and_the_wheel_zooms_about_the_pointer(self):
        self.open(self.example)
        lanes = self.find("#lanes")
        begin, end = self.shown()
        close = (end - begin) / 80
        moved = 300 * (end - begin) / (lanes.rect["width"] - TITLES_WIDTH)

        self.actions().drag_and_drop_by_offset(lanes, 300, 0).perform()
        self.assertAlmostEqual(self.shown()[0], begin - moved, delta=close)
        self.assertAlmostEqual(self.shown()[1], end - moved, delta=close)

        x = self.offset_of(590e6)
        self.actions().scroll_from_origin(ScrollOrigin.from_element(lanes, x, 0), 0, -200).perform()
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")
        self.assertAlmostEqual(self.shown()[1] - self.shown()[0], (end - begin) / 2, delta=close)
        self.assertAlmostEqual(self.offset_of(590e6), x, delta=20)

    def test_buttons_and_keys_lead_to_the_worst_calls_and_a_gap_says_what_it_lost(self):
        self.open(self.example)
        at_first = self.shown()

        self.press("Show all")
        self.assertGreater(self.shown()[1], 1600e6)
        self.assertRegex(self.under(1000e6), r"\d,\d{3} events lost")
        self.press("Show call 37")
        self.assertEqual(self.shown(), at_first)
        self.actions().send_keys(",").perform()
        self.assertRegex(
            self.find("#chosen").text, r"^frame · in task audio · [34]\.\d+ ms from 57[67]"
        )
        self.actions().send_keys(Keys.ARROW_DOWN, "f").perform()
        self.assertRegex(self.find("#chosen").text, "^decode ")
        self.assertLess(self.shown()[1], 585e6)
        self.press("Go to a worst call")
        self.browser.find_element(By.XPATH, "//details//button[contains(., 'receive')]").click()
        self.assertRegex(self.find("#chosen").text, "^receive .* call 37, the worst")

    def test_the_histogram_has_its_outlier_past_the_deadline_on_a_true_axis(self):
        self.open(self.example)
        ticks = self.browser.find_elements(By.CSS_SELECTOR, "svg .value")
        x_of = {tick.text: float(tick.get_attribute("x")) for tick in ticks}
        late = self.find("svg .late")
        ms = 10 + 2 * (float(late.get_attribute("x")) - x_of["10 ms"]) / (
            x_of["10 ms"] - x_of["8 ms"]
        )
        line = self.find("path.deadline").get_attribute("d")

        self.assertAlmostEqual(float(line[1:].split()[0]), x_of["10 ms"])
        self.assertTrue(11.3 < ms < 12, ms)
        self.assertGreaterEqual(late.rect["height"], 10)
        self.assertEqual(self.texts("svg .outlier")[0], "1 call")
        self.assertEqual(self.texts("svg .calls"), ["1", "10", "100"])

    def test_it_fits_narrow_and_wide_windows_in_light_and_dark(self):
        for width in [900, 1400]:
            for scheme in ["light", "dark"]:
                self.open(self.example, width, scheme)
                paper = brightness(self.find("body").value_of_css_property("background-color"))
                ink = brightness(self.find("body").value_of_css_property("color"))
                misses = self.find("#regions .bad").rect

                self.assertLessEqual(self.find("html").get_property("scrollWidth"), width)
                self.assertLess(misses["x"] + misses["width"], width - 20)
                self.assertGreater(paper - ink if scheme == "light" else ink - paper, 150)

    def test_names_of_tasks_regions_and_values_stay_text(self):
        name = "</script><img src=x onerror=alert(1)><!--"
        escaped = "".join(f"%{byte:02x}" for byte in name.encode())
        records = (ROOT / "tests/tool/corpus-log/timeline").read_text().split("\n\n")[1]
        records = re.sub(r"=(audio|frame|level|uart)\b", rf"=\1{escaped}", records)

        self.open(run(PROGRAMS / "tool-forge", given=records.encode()))
        self.assertIn(f"frame{name} missed its", self.find(".answer").text)
        said = []
        for _ in range(12):
            self.find("#lanes").send_keys(Keys.ARROW_DOWN)
            said.append(self.find("#chosen").text)
        self.assertIn(f"frame{name} · in task audio{name}", "".join(said))
        self.assertIn(f"level{name} = ", "".join(said))
        self.assertEqual(self.texts("img"), [])

    def test_100000_events_are_all_there_and_a_repaint_does_not_draw_them_all(self):
        log = run(PROGRAMS / "trace-play", "1", "110000", "65536", "200", "cycles", "misses")
        count_marks = """
            window.marks = 0;
            for (const [kind, name] of [[Path2D, "rect"], [CanvasRenderingContext2D, "fillRect"]]) {
                const draw = kind.prototype[name];
                kind.prototype[name] = function (...all) { marks++; draw.apply(this, all); };
            }"""

        self.open(log, width=900)
        events = re.match(r"([\d,]+) events\. ", self.find("#timeline .caption").text)[1]
        self.assertGreater(int(events.replace(",", "")), 100000)
        self.assertEqual(self.texts(".notice"), [])
        self.assertRegex(self.find("#chosen").text, "^frame · in main · 9.00 µs .* 9,000 cycles")
        self.browser.execute_script(count_marks)
        self.press("Show all")
        self.assertTrue(1000 < self.browser.execute_script("return marks") < 40000)

    def test_a_worst_call_far_down_is_scrolled_into_view(self):
        play = ["3", "3000", "1000000", "0", "cycles", "misses", "recursion"]

        self.open(run(PROGRAMS / "trace-play", *play))
        lanes = self.find("#lanes")
        half = int(lanes.rect["height"] / 2)
        self.assertGreater(self.find("#scroller").get_property("scrollTop"), 0)
        self.actions().move_to_element_with_offset(lanes, 0, 10 - half).click().perform()
        self.assertNotIn("frame", self.find("#chosen").text)
        self.actions().move_to_element_with_offset(lanes, 0, half - 30).perform()
        self.assertIn("frame · in main · 9.00 µs", self.find("#chosen").text)

    def test_a_timeline_too_long_for_a_page_keeps_the_worst_miss_and_says_so(self):
        self.open(run(PROGRAMS / "trace-play", "2", "700000", "65536", "200", "cycles", "misses"))
        self.assertIn("Use --format perfetto", self.find("#timeline .notice").text)
        self.assertRegex(self.find("#chosen").text, "^frame · in main · 9.00 µs ")


unittest.main(verbosity=2)
