"""Debian's Firefox and WebKit, by WebDriver. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.cli.web.conftest import PATIENCE

# geckodriver turns off updates and telemetry. With no DNS, nothing else can call home either.
QUIET = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "dom.push.connection.enabled": False,
}
# A control may be redrawn, or be still settling, when the click comes.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_WATCH = """
  window.faults = [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(kind, (e) => faults.push(`${kind}: ${e.message ?? e.reason ?? e.blockedURI}`));
"""


def _program(name):
    return shutil.which(name) or pytest.skip(f"there is no {name} on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.accept_insecure_certs = True
    options.add_argument("-headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def _display():
    args = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    """WebKitGTK's own small browser, which does no networking but its page's."""
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.accept_insecure_certs = True
    options.add_argument("--automation")
    with _display() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class Window:
    """Each look and tap waits until it can be made."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(360, 860)  # A desktop's browser may insist on a little more.

    def _until(self, attempt, wanted):
        wait = WebDriverWait(self.driver, PATIENCE / 1000, 0.05, NOT_YET)
        try:
            return wait.until(lambda _: attempt())
        except exceptions.TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "body").text
            pytest.fail(f"Waited for {wanted}, and the page says:\n{shown}")

    def all(self, selector, text=""):
        found = """return [...document.querySelectorAll(arguments[0])]
          .filter((one) => one.textContent.includes(arguments[1]))"""
        return self.driver.execute_script(found, selector, text)

    def see(self, selector, text=""):
        self._until(lambda: self.all(selector, text), f"{selector} with “{text}”")

    def gone(self, selector):
        self._until(lambda: not self.all(selector), f"{selector} to go")

    def tap(self, selector, text=""):
        def attempt():
            found = self.all(f"{selector}:enabled:not([data-settling])", text)
            return found and (found[0].click() or True)

        self._until(attempt, f"{selector} with “{text}” to take a tap")

    def values(self, selector, attribute):
        read = """return [...document.querySelectorAll(arguments[0])]
          .map((one) => one.getAttribute(arguments[1]))"""
        return self.driver.execute_script(read, selector, attribute)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_WATCH)

    def reload(self):
        self.assert_sound()
        self.driver.refresh()
        self.driver.execute_script(_WATCH)

    def assert_sound(self):
        """No error since the page loaded, no banner, and nothing wider than the window."""
        assert self.driver.execute_script("return faults") == []
        assert [banner.text for banner in self.all(".banner")] == []
        page = "document.documentElement"
        assert self.driver.execute_script(f"return {page}.scrollWidth <= {page}.clientWidth")
