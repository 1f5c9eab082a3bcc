"""Each character's `Manner`, weakest first. benchmarks/ladder.py measures the steps between them.

The eighth, `lola`, is `master` itself.
"""

MANNERS = {
    "bunso": {"lapses": 97, "forgets": 1, "fives": -50, "sets": -28},
    "totoy": {"lapses": 75, "haste": 60},
    "nene": {"lapses": 88, "forgets": 1, "fives": 80},
    "tita": {"lapses": 48, "hoarding": 35},
    "kuya": {"lapses": 36, "sets": 25},
    "kapitan": {"lapses": 20, "blocking": 70},
    "lolo": {"lapses": 7, "counts": 1},
}
