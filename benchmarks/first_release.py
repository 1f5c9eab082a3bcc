"""The `master` of release 0.1, as a bot for today's arena. It needs the clone's git history.

pusoydos arena master benchmarks/first_release.py:Master
"""

import io
import subprocess
import sys
import zipfile
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp
from types import ModuleType

from pusoydos import View

COMMIT, PACKAGE = "d416e1e", "pusoydos_0_1"
ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "build" / "releases"


@cache
def release() -> ModuleType:
    """That commit's package under another name, so that one process can hold both."""
    if not (FOLDER / PACKAGE).exists():
        command = ["git", "archive", "--format=zip", f"{COMMIT}:src/pusoydos"]
        archive = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        FOLDER.mkdir(parents=True, exist_ok=True)
        unpacked = Path(mkdtemp(dir=FOLDER))
        zipfile.ZipFile(io.BytesIO(archive)).extractall(unpacked)
        for file in unpacked.rglob("*.py"):
            file.write_bytes(file.read_bytes().replace(b"pusoydos", PACKAGE.encode()))
        unpacked.rename(FOLDER / PACKAGE)
    sys.path.append(str(FOLDER))
    return import_module(PACKAGE)


class Master:
    def __init__(self, seed: int | None = None) -> None:
        self._bot = import_module(f"{release().__name__}.bots").create("master", seed)

    def choose(self, view: View) -> str:
        """It is shown the same moves, in a deal whose hidden cards are made up."""
        unseen = list(view.unseen)
        hands = [
            list(view.hand) if seat == view.seat else [unseen.pop() for _ in range(count)]
            for seat, count in enumerate(view.counts)
        ]
        for turn in view.history:
            hands[turn.seat] += turn.move.cards
        rules = release().Rules(**view.rules.written_options)
        deal = release().Deal.from_hands(rules, [[*map(str, hand)] for hand in hands], view.leader)
        for turn in view.history:
            deal = deal.play(str(turn.move))
        return str(self._bot.choose(deal.view(view.seat)))
