"""Headless browsers, and the playground as its user sees it."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service as ChromeDriver
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as GeckoDriver
from selenium.webdriver.support.ui import Select, WebDriverWait

PATIENCE_S = 60
WIDE, PHONE = (1200, 900), (360, 740)
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars""".split()


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on PATH")


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser", "google-chrome")
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=ChromeDriver(program("chromedriver")), options=options)


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = GeckoDriver(program("geckodriver"), log_path=os.devnull)
    driver = webdriver.Firefox(service=service, options=options)
    driver.set_window_size(*WIDE)
    return driver


class Page:
    def __init__(self, driver, url):
        self.driver = driver
        self.url = url
        self.expected_failures = []

    def devtools(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def emulate(self, size=WIDE, scheme="light"):
        metrics = dict(width=size[0], height=size[1], deviceScaleFactor=1, mobile=False)
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics)
        features = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in features.items()]
        self.devtools("Emulation.setEmulatedMedia", features=features)

    def load(self, link=""):
        """Loads the page afresh, which a change of fragment alone would not do."""
        self.driver.get("about:blank")
        self.driver.get(self.url + link)

    def open(self, link=""):
        self.load(link)
        self.settle()

    def wait(self, condition):
        stale = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE_S, 0.02, stale).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: not self.all('#answer[data-busy="true"]'))

    def expect(self, selector, text):
        try:
            self.wait(lambda: text in self.text(selector))
        except TimeoutException:
            raise AssertionError(f"{text!r} is not in {self.text(selector)!r}") from None

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.one(selector).text

    def contents(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def click(self, selector):
        self.one(selector).click()
        self.settle()

    def keys(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        self.settle()

    def type(self, selector, text):
        self.one(selector).send_keys(Keys.CONTROL, "a")
        self.keys(Keys.DELETE, str(text), Keys.TAB)

    def choose(self, selector, value):
        Select(self.one(selector)).select_by_value(value)
        self.settle()

    def tool(self, name):
        if name not in ("play", "draw"):
            self.design()
        self.click(f'#tools [value="{name}"]')

    def design(self):
        if not self.all("body.designing"):
            self.click("#design")

    def download(self, selector, file):
        self.devtools(
            "Browser.setDownloadBehavior", behavior="allow", downloadPath=str(file.parent)
        )
        self.click(selector)
        self.wait(lambda: file.exists() and file.stat().st_size)

    @contextmanager
    def outage(self):
        self.expected_failures.append("ERR_INTERNET_DISCONNECTED")
        self.devtools("Network.clearBrowserCache")
        self.driver.set_network_conditions(offline=True, latency=0, throughput=-1)
        try:
            yield
        finally:
            self.driver.delete_network_conditions()

    def focus(self):
        return self.driver.switch_to.active_element

    def in_view(self, selector):
        """Whether the element's middle is on the screen, and neither clipped nor covered."""
        script = """
            const element = document.querySelector(arguments[0]);
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));"""
        return self.run(script, selector)

    def press(self, *indices):
        lights = self.all(".light")
        for index in indices:
            lights[index].click()
        self.settle()

    def states(self):
        """What a screen reader says of each light, after its place."""
        script = "return [...document.querySelectorAll('.light')].map((light) => light.ariaLabel)"
        return [label.split(": ")[1].split(", ") for label in self.run(script)]

    def board(self):
        """The lights as one string, with a dash for each hole."""
        digits = {"on": "1", "off": "0", "hole": "-"}
        return "".join(digits.get(state[0], state[0]) for state in self.states())

    def having(self, words):
        return [index for index, state in enumerate(self.states()) if words in state]

    def link(self):
        return self.driver.current_url.removeprefix(self.url)

    def console_problems(self):
        """Errors, warnings and CSP violations, but for failed requests that the test expects."""
        return [
            entry["message"]
            for entry in self.driver.get_log("browser")
            if entry["level"] in ("SEVERE", "WARNING")
            and not (
                entry["source"] == "network"
                and any(part in entry["message"] for part in self.expected_failures)
            )
        ]
