"""Draw the log of a training run.

python benchmarks/learning_curve.py FOLDER/log.jsonl > curve.svg
"""

import json
import sys
from pathlib import Path

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 600, 280, 50, 580, 30, 235
LINES = (
    ("against_easy", "from easy", "#b3541e"),
    ("against_planner", "from the planner", "#1b6f79"),
)


def label(x: float, y: float, text: str, anchor: str = "end", colour: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def draw(reports: list[dict[str, float]]) -> str:
    stakes = [report[key] for report in reports for key, _, _ in LINES]
    low, high, last = min(0, *stakes), max(stakes) + 0.15, reports[-1]["deals"]

    def x(deals: float) -> float:
        return LEFT + (RIGHT - LEFT) * deals / last

    def y(stake: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (stake - low) / (high - low)

    parts = [label(LEFT, 20, "Stakes a deal, one against three", "start")]
    for level in (halves / 2 for halves in range(int(low * 2), int(high * 2) + 1)):
        parts.append(f'<path d="M{LEFT} {y(level):.0f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(label(LEFT - 8, y(level) + 4, f"{level:+.1f}"))
    for deals in (last * quarter / 4 for quarter in range(5)):
        parts.append(label(x(deals), BOTTOM + 18, f"{deals / 1e6:.2f}", "middle"))
    parts.append(label((LEFT + RIGHT) / 2, HEIGHT - 8, "Millions of deals played", "middle"))
    for key, name, colour in LINES:
        points = " ".join(f"{x(report['deals']):.0f},{y(report[key]):.0f}" for report in reports)
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(label(RIGHT, y(reports[-1][key]) + 24, name, colour=colour))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}"'
            ' font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *parts,
            "</svg>",
        ]
    )


if __name__ == "__main__":
    log = Path(sys.argv[1]).read_text(encoding="utf-8")
    print(draw([json.loads(line) for line in log.splitlines()]))
