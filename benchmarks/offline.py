"""What offline play costs to keep, and how soon it is playable on a slow phone with no server.

After one visit the server is killed. Each try starts Chromium afresh, slows the page six times,
opens the site, and taps Practice and Start as soon as they show, against `master`. Chromium
slows no worker, so there are tries at full speed too: six times theirs is the bound for a device
on which everything is that slow. Run from the repository's root: `python -m benchmarks.offline`.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.first_table import eager_visitor
from tests.support.browser import PHONE, chromium_path
from tests.support.offline import start_practice, wait_until_kept
from tests.support.site import ServerProcess

MOST_BYTES = 700_000
MOST_SECONDS = 2
SLOWDOWN = 6
TRIES = 5
STEPS = {
    "home page": ".ways .btn",
    "practice sheet": ".practice-sheet > .row .primary",
    "cards in hand": "[data-card]",
}
# A file that came singly keeps its digest, and a pack leaves an empty entry behind.
DOWNLOADED = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.startsWith("build-")));
  const found = [new URL("/service-worker.js", location).href];
  for (const { url } of await cache.keys()) {
    const { headers } = await cache.match(url);
    if (headers.has("Digest") || url.includes("/static/offline/")) found.push(url);
  }
  return found;
}"""


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:

        def browser():
            profile, options = Path(folder, "profile"), PHONE | {"locale": "en-US"}
            launch = playwright.chromium.launch_persistent_context
            return closing(launch(profile, executable_path=chromium_path(), **options))

        with ServerProcess(Path(folder, "site.db")) as site, browser() as context:
            page = context.pages[0]
            page.goto(site.url)
            start_practice(page, "Master")
            wait_until_kept(page)
            sizes = {
                url.rpartition("/")[2]: int(page.request.get(url).headers["content-length"])
                for url in page.evaluate(DOWNLOADED)
            }

        def seconds_to_play(slowdown):
            with browser() as context:
                page = context.pages[0]
                page.add_init_script(eager_visitor(STEPS))
                devtools = context.new_cdp_session(page)
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                page.goto(site.url, wait_until="commit")
                # The driver's script for finding elements would take the page's time as it loads.
                page.wait_for_timeout(2000 * MOST_SECONDS)
                page.wait_for_selector(STEPS["cards in hand"], timeout=120_000)
                return {step: at / 1000 for step, at in page.evaluate("seen").items()}

        for name, size in sizes.items():
            print(f"{name}: {size / 1000:.1f} KB")
        print(f"kept in all: {sum(sizes.values()) / 1000:.1f} KB compressed")
        for slowdown in (1, SLOWDOWN):
            tries = [seconds_to_play(slowdown) for _ in range(TRIES)]
            times = {step: median(each[step] for each in tries) for step in STEPS}
            shown = ", ".join(f"{step} {seconds:.2f} s" for step, seconds in times.items())
            print(f"slowed {slowdown} times, median of {TRIES}: {shown}")
    if sum(sizes.values()) > MOST_BYTES or times["cards in hand"] > MOST_SECONDS:
        sys.exit(f"Missed: at most {MOST_BYTES // 1000} KB, and playable in {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
