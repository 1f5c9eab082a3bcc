"""A stock Firefox, which Playwright cannot drive, through Mozilla's own driver."""

from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.errors import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementException,
)
from marionette_driver.marionette import Marionette

from tests.support.browser import PATIENCE_MS, firefox_path
from tests.support.site import free_port
from tests.support.table_page import NEXT_STEP

# With no names to look up, Firefox cannot fetch anything for itself.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}
# A control may be drawn again or still be ignoring a double tap, and a page may unload.
PASSING = (
    StaleElementException,
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
)


class FirefoxPage:
    def __init__(self, driver):
        self.driver = driver

    def _until(self, check, what):
        wait = Wait(self.driver, PATIENCE_MS / 1000, 0.02, ignored_exceptions=PASSING)
        return wait.until(check, message=what)

    def wait_for(self, expression):
        """Gives its first value that is true."""
        return self._until(lambda driver: driver.execute_script(f"return {expression}"), expression)

    def shown(self, selector):
        return self.wait_for(f'document.querySelector("{selector}")?.checkVisibility()')

    def press(self, selector):
        def click(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return found and not found[0].click()

        self._until(click, selector)

    def reload(self):
        """As a player does. The driver's own way skips the service worker."""
        self.driver.execute_script("document.body.dataset.old = ''; window.location.reload()")
        self.shown("body:not([data-old])")

    def next_step(self):
        return self.wait_for(f"({NEXT_STEP})()")

    def move(self):
        """As `move_by_touch`. Gives False if the deal's results are shown instead."""
        if (step := self.next_step()) == "results":
            return False
        if step == "play":
            self.press(".shortcuts button")
        self.press(f".actions .{step}")
        return True

    def hand(self):
        self.next_step()
        cards = 'document.querySelectorAll("button[data-card]")'
        return self.wait_for(f"Array.from({cards}, (card) => card.dataset.card)")


@contextmanager
def firefox(folder):
    driver = Marionette(
        bin=firefox_path(),
        port=free_port(),
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=500, height=740)
        yield FirefoxPage(driver)
    finally:
        driver.cleanup()
