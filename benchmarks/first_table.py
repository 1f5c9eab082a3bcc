"""How soon a first visitor can play over a slow network, and how much they download.

Chromium throttles every request to 400 kbit/s and 400 ms. The visitor taps each button as soon as
it shows. Run from the repository's root: `python -m benchmarks.first_table`.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import Visitors, chromium_path
from tests.support.site import ServerProcess

BYTES_A_SECOND = 400_000 / 8
NETWORK = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# In the page, so that none of the time is the test driver's.
EAGER_VISITOR = """
window.seen = {};
new MutationObserver(() => {
  for (const [name, selector] of [
    ["home page", ".play-now"],
    ["seated", ".countdown .primary:not([hidden])"],
    ["cards in hand", "[data-card]"],
  ]) {
    const el = document.querySelector(selector);
    if (!el || name in seen) continue;
    seen[name] = performance.now();
    if (!el.dataset.card) el.click();
  }
}).observe(document, { childList: true, subtree: true });
"""


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "site.db")) as site,
        sync_playwright() as playwright,
    ):
        page = Visitors(playwright.chromium.launch(executable_path=chromium_path()))()
        page.add_init_script(EAGER_VISITOR)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        sizes = []
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.goto(site.url, wait_until="commit")
        page.wait_for_selector(".side", state="attached")
        for name, at in page.evaluate("seen").items():
            print(f"{name}: {at / 1000:.2f} s")
        print(f"{sum(sizes) / 1000:.1f} KB in {len(sizes)} requests, with what follows the table")


if __name__ == "__main__":
    main()
