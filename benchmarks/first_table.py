"""How soon a first visitor can play over a slow network, and how much they download.

Chromium throttles every request to 400 kbit/s and 400 ms. The visitor taps each button as soon as
it shows. Run from the repository's root: `python -m benchmarks.first_table`.
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import Visitors, chromium_path
from tests.support.site import ServerProcess
from tests.support.table_page import FOLLOWERS

BYTES_A_SECOND = 400_000 / 8
NETWORK = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
MOST_BYTES = 100_000
MOST_SECONDS = 4
STEPS = {
    "home page": ".play-now",
    "seated": ".countdown .primary:not([hidden])",
    "cards in hand": "[data-card]",
}
# In the page, so that none of the time is the test driver's.
_EAGER_VISITOR = """
window.seen = {};
new MutationObserver(() => {
  for (const [name, selector] of Object.entries(STEPS)) {
    const el = document.querySelector(selector);
    if (!el || name in seen) continue;
    seen[name] = performance.now();
    if (!el.dataset.card) el.click();
  }
}).observe(document, { childList: true, subtree: true });
"""


def eager_visitor(steps):
    """A script that presses each step's element as it shows, and notes the times in `seen`."""
    return _EAGER_VISITOR.replace("STEPS", json.dumps(steps))


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "site.db")) as site,
        sync_playwright() as playwright,
    ):
        visit = Visitors(playwright.chromium.launch(executable_path=chromium_path()))
        page = visit(service_workers="allow")
        page.add_init_script(eager_visitor(STEPS))
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        sizes = []
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.goto(site.url, wait_until="commit")
        for follower in FOLLOWERS:
            page.wait_for_selector(follower, state="attached")
        seen = page.evaluate("seen")
        for name, at in seen.items():
            print(f"{name}: {at / 1000:.2f} s")
        print(f"{sum(sizes) / 1000:.1f} KB in {len(sizes)} requests, with what follows the table")
    if sum(sizes) > MOST_BYTES or seen["cards in hand"] > MOST_SECONDS * 1000:
        sys.exit(f"Missed: at most {MOST_BYTES // 1000} KB, and playable in {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
