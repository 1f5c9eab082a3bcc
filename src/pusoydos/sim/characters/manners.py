"""Each character's `Manner`, weakest first. benchmarks/ladder.py measures the steps between them.

The eighth, `lola`, is `master` itself.
"""

MANNERS = {
    "bunso": {"lapses": 90, "forgets": 1, "fives": -45, "sets": -6},
    "totoy": {"lapses": 40, "forgets": 1, "haste": 75},
    "nene": {"lapses": 75, "forgets": 1, "fives": 80},
    "tita": {"lapses": 50, "forgets": 1, "hoarding": 80},
    "kuya": {"lapses": 35, "sets": 25},
    "kapitan": {"lapses": 20, "blocking": 70},
    "lolo": {"lapses": 8, "counts": 1},
}
