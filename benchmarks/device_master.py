"""What a move of `master` costs in a browser whose processor is six times slower than this one.

    python -m benchmarks.device_master [EFFORT]
    pusoydos arena benchmarks/device_master.py:OnDevice benchmarks/first_release.py:Master

Chromium's throttling leaves workers alone, so this takes the CPU time of a page's own thread, and
multiplies it. Exits with 1 if the 99th percentile is over 500 ms for any rules.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pusoydos import PRESETS, Deal, Rules
from pusoydos.bots.master import MasterBot
from pusoydos.bots.master.packing import shipped_reader
from pusoydos.sim.device.bots import EFFORT, READER_MOST
from pusoydos.sim.features.clues import clues_of_view
from pusoydos.sim.kernel.hidden import state_of_view
from pusoydos.sim.kernel.ruleset import ruleset

DEALS, SLOWDOWN, MOST_HIGH_MS = 15, 6, 500
RULES = {**PRESETS, "17 cards, 3 seats": Rules(players=3, hand_size=17, bombs="any", fours=True)}
LOAD = """async (effort) => {
  const { assets } = JSON.parse(document.querySelector("#boot").textContent);
  const engine = await (await import(`${assets}/js/device/engine.js`)).loadEngine();
  const bots = await (await import(`${assets}/js/device/bots.js`)).loadBots(engine, "master");
  const structs = ["RuleSet", "State", "Clues"].map((type) => engine.make(type));
  window.show = (bytes) => structs.forEach((struct, at) => engine.bytes(struct).set(bytes[at]));
  window.choose = () => bots.choose(...structs, 0, effort);
}"""


class OnDevice(MasterBot):
    """`master` as a browser has it: with less effort, and a coarser reader."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed, effort=EFFORT)
        self._reader = shipped_reader(READER_MOST)


def thinking_ms(page, devtools, deal: Deal) -> Iterator[float]:
    def clock() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    while not deal.is_over:
        view, moves = deal.view(deal.turn), deal.legal_moves()
        if len(moves) > 1:
            structs = ruleset(view.rules), state_of_view(view), clues_of_view(view)
            page.evaluate(
                "(json) => show(JSON.parse(json))", str([[*s.tobytes()] for s in structs])
            )
            began, cards = clock(), page.evaluate("choose()")
            yield (clock() - began) * 1000 * SLOWDOWN
            moves = [move for move in moves if move.mask == cards]
        deal = deal.play(moves[0])


def main(effort: int) -> int:
    from playwright.sync_api import sync_playwright

    from tests.support.browser import Visitors, chromium_path
    from tests.support.site import ServerProcess

    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "site.db")) as site,
        sync_playwright() as playwright,
    ):
        page = Visitors(playwright.chromium.launch(executable_path=chromium_path()))(site.url)
        page.evaluate(LOAD, effort)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        print(f"Effort {effort:<4} ms × {SLOWDOWN}  Moves  Mean  Median  99th percentile  Most")
        highs = []
        for name, rules in RULES.items():
            deals = [Deal.shuffled(rules, seed) for seed in range(DEALS)]
            spent = [ms for deal in deals for ms in thinking_ms(page, devtools, deal)]
            median, high, most = np.percentile(spent, [50, 99, 100])
            figures = f"{np.mean(spent):5.0f} {median:7.0f} {high:16.0f} {most:5.0f}"
            print(f"{name:<18} {len(spent):6} {figures}", flush=True)
            highs.append(high)
    return int(max(highs) > MOST_HIGH_MS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else EFFORT))
