"""Writes docs/screenshot.png: four screens of the real site, on a phone.

Run from the repository's root: `python -m scripts.screenshot`. Install Roboto first, since that is
the font on most of the players' phones.
"""

import base64
import json
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, Visitors, chromium_path
from tests.support.device_matches import nearly_over, put
from tests.support.site import ServerProcess
from tests.support.table_page import make, named, next_step

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.png"
WIDTH, HEIGHT, GAP = 390, 844, 16
ROYAL_FLUSH = "10S JS QS KS AS"
HANDS = [
    f"3D 4H 7C 9H 9S QD KH 2H {ROYAL_FLUSH}",
    "3C 4D 5D 6C 7H 8D 8H 10C JD QC KC AD 2S",
    "3H 4C 5C 5H 6H 6D 7D 8C 9C JC KD AC 2C",
    "3S 4S 5S 6S 7S 8S 9D 10D 10H JH QH AH 2D",
]
MOVES = ["3D", "8H", "JC", "QH", "KH", "2S", "", "", "", "3C 4D 5D 6C 7H", "", "3S 4S 5S 6S 8S"]
HOLD_AT = """(ms) => {
  for (const motion of document.getAnimations()) motion.currentTime = ms;
}"""
STAMP_MS, CHIPS_LANDED_MS = 480, 4000


def home(page, url):
    page.goto(url)
    page.locator("player-face svg").wait_for()


def sit_down(page, url, kept):
    """Motion stands still from here on, so that a frame can be chosen."""
    put(page, kept["id"], json.dumps(kept))
    page.goto(f"{url}/t/{kept['id']}")
    next_step(page)
    page.locator(".moments-layer").first.wait_for(state="attached")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def table(page, url):
    kept, _ = nearly_over(0, "medium", "Nena")
    deal = {"hands": [hand.split() for hand in HANDS], "moves": [move.split() for move in MOVES]}
    sit_down(page, url, kept | {"options": {}, "deals": [deal], "finished": 0})
    make(page, ROYAL_FLUSH.split())
    page.locator(".stamp").wait_for(state="attached")
    page.evaluate(HOLD_AT, STAMP_MS)


def ladder(page, url):
    page.evaluate("localStorage.ladder = JSON.stringify({beaten: ['bunso', 'totoy', 'nene']})")
    page.goto(f"{url}/ladder")
    page.locator(".rung player-face svg").last.wait_for()


def results(page, url):
    kept, last_move = nearly_over(0, "tita", "Luz")
    sit_down(page, url, kept)
    make(page, last_move)
    page.locator(".dusk").wait_for(state="attached")
    page.evaluate(HOLD_AT, CHIPS_LANDED_MS)


def side_by_side(browser, shots):
    page = browser.new_page(viewport={"width": len(shots) * (WIDTH + GAP) + GAP, "height": HEIGHT})
    images = (f"<img src='data:image/png;base64,{base64.b64encode(s).decode()}'>" for s in shots)
    style = f"display: flex; gap: {GAP}px; margin: {GAP}px; background: #0a1422"
    page.set_content(f"<!doctype html><body style='{style}'>{''.join(images)}")
    page.screenshot(path=PICTURE, full_page=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "site.db"), "--bot-delay", "60") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium_path())
        phone = PHONE | {"viewport": {"width": WIDTH, "height": HEIGHT}}
        page = Visitors(browser)(device=phone, reduced_motion="no-preference")
        named(page, site.url, "Ligaya").request.patch(f"{site.url}/api/me", data={"face": "0710"})
        shots = []
        for show in (home, table, ladder, results):
            show(page, site.url)
            shots.append(page.screenshot())
        side_by_side(browser, shots)


if __name__ == "__main__":
    main()
