"""A guest in WebKit, as a program: its driver listens on a port, so it runs inside the namespace.

It joins by the link that it is given, plays a turn, leaves the page and comes back.
"""

import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.programs import PATIENCE

HAND = '[role=group][aria-label="Your hand"] button'


def visit(browser, link):
    def find(selector, by=By.CSS_SELECTOR):
        def shown(_):
            found = browser.find_elements(by, selector)
            return [each for each in found if each.is_displayed() and each.is_enabled()]

        redrawn = [StaleElementReferenceException]
        return WebDriverWait(browser, PATIENCE, 0.05, redrawn).until(shown)

    def press(name):
        find(f'//button[normalize-space()="{name}"]', By.XPATH)[0].click()

    def tell_hand():
        find('//h1[.="Your turn"]', By.XPATH)
        print("Hand:", ", ".join(card.get_attribute("aria-label") for card in find(HAND)))

    browser.get(link)
    find("input")[0].send_keys("Vera")
    press("Join")
    find(".row")
    print("Joined.")
    tell_hand()
    find(HAND)[0].click()
    find('button[aria-label^="1,0: "]')[0].click()
    press("End turn")
    find(".fresh")
    tell_hand()
    browser.get("about:blank")
    browser.back()
    tell_hand()
    browser.refresh()
    tell_hand()
    press("Pass")
    find("dialog .primary")[0].click()
    find('//*[@id="players"]//small[.="+0"]', By.XPATH)


def main(link):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with webdriver.WebKitGTK(
        options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    ) as browser:
        browser.set_window_size(420, 800)
        visit(browser, link)


if __name__ == "__main__":
    main(sys.argv[1])
