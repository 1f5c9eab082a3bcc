"""How smooth the table is on a slow phone. It exits with 1 unless 95% of frames take under 33 ms.

Chromium slows the page's CPU four times, and a player with sound on plays whole deals at a quick
table, at the bots' usual pace. A frame's time is the gap between two animation callbacks, and it
counts if anything was moving when it began. Both the dealing and all such frames together must
pass. The frame in which a still table reads a new state delays a motion but cannot make it stutter,
so it is printed apart.

Run from the repository's root: `python -m benchmarks.frames`.
"""

import argparse
import math
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, Visitors, chromium_path
from tests.support.site import ServerProcess
from tests.support.table_page import NEXT_STEP, open_table

SLOWDOWN = 4
MOST_MS = 33
SHARE = 0.95
DEVICE = PHONE | {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2}
RECORDER = """
localStorage.setItem("settings", '{"sound": true}');
window.gaps = { dealing: [], playing: [], results: [], starting: [] };
let [before, was] = [0, null];
requestAnimationFrame(function frame(now) {
  let part = null;
  if (document.querySelector(".table") && document.getAnimations().length) {
    part = document.querySelector(".over") ? "results" : "playing";
    if (document.querySelector(".dealer")) part = "dealing";
  }
  if (was ?? part) gaps[was ?? "starting"].push(now - before);
  [before, was] = [now, part];
  requestAnimationFrame(frame);
});
"""
# In the page, so that the test driver takes none of its time.
PLAYER = f"""async (deals) => {{
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const press = (selector) => document.querySelector(selector).click();
  while (deals) {{
    await pause(900);
    const step = ({NEXT_STEP})();
    if (step === "play") press(".shortcuts button");
    if (step === "results") {{
      await pause(3000);
      if (--deals) press(".next");
    }} else if (step) press(`.actions .${{step}}`);
  }}
  return gaps;
}}"""


def report(name, gaps):
    """Prints a line, and says whether these frames were quick enough."""
    gaps = sorted(gaps)
    quick = sum(gap < MOST_MS for gap in gaps) / len(gaps)
    at_share = gaps[math.ceil(SHARE * len(gaps)) - 1]
    print(
        f"{name}: {quick:.1%} of {len(gaps)} frames under {MOST_MS} ms; "
        f"{SHARE:.0%} within {at_share:.1f} ms, the slowest {gaps[-1]:.0f} ms"
    )
    return quick >= SHARE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4)
    deals = parser.parse_args().deals
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "site.db"), "--fill-after", "600") as site,
        sync_playwright() as playwright,
    ):
        visit = Visitors(playwright.chromium.launch(executable_path=chromium_path()))
        page = visit(device=DEVICE, reduced_motion="no-preference")
        page.add_init_script(RECORDER)
        open_table(page, site.url, kind="quick")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.get_by_role("button", name="Start with bots").tap()
        gaps = page.evaluate(PLAYER, deals)
    starting = gaps.pop("starting")
    met = {name: report(name, part) for name, part in gaps.items()}
    whole = report("all", [gap for part in gaps.values() for gap in part])
    report("before a motion, not judged", starting)
    sys.exit(0 if met["dealing"] and whole else 1)


if __name__ == "__main__":
    main()
