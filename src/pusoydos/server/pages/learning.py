"""The lesson and the puzzles as static files, which a browser can keep."""

import msgspec

from pusoydos.coach.puzzles import DAILY_PUZZLES, FIRST_DAY, parts_of, shipped
from pusoydos.i18n import PHILIPPINES
from pusoydos.server.http.routes.learning import written_lesson


def learning_files() -> dict[str, bytes]:
    book = {
        "puzzles": [(level, *parts_of(line)) for level, line in shipped()],
        "daily": {preset: (numbers[0], len(numbers)) for preset, numbers in DAILY_PUZZLES.items()},
        "first_day": FIRST_DAY,
        "utc_offset": PHILIPPINES.utcoffset(None).total_seconds(),
    }
    return {
        "device/lesson.json": written_lesson(),
        "device/puzzles.json": msgspec.json.encode(book),
    }
