"""Does the review rank the bots, do its mistakes hold up, and what does it cost?

python benchmarks/coach_review.py [--deals 80] [--rechecks 200] [--seed 0] [--show 0]
"""

import argparse
import time
from math import sqrt
from random import Random
from statistics import median

from pusoydos import Deal, Rules, bots, coach

LEVELS = ("random", "easy", "medium", "master")
RESAMPLES = 1000


def play(rules, number):
    """One bot of each level, moving round a seat each deal."""
    seated = [LEVELS[(seat + number) % 4] for seat in range(4)]
    players = [bots.create(level, seed=number) for level in seated]
    deal = Deal.shuffled(rules, number)
    while not deal.is_over:
        deal = deal.play(players[deal.turn].choose(deal.view(deal.turn)))
    return deal, seated


def with_interval(statistic, items, digits):
    """A statistic with its 95% interval, by resampling the items."""
    rng = Random(0)
    spread = sorted(statistic(rng.choices(items, k=len(items))) for _ in range(RESAMPLES))
    figures = statistic(items), spread[RESAMPLES // 40], spread[-RESAMPLES // 40]
    return "{} ({} to {})".format(*(f"{figure:.{digits}f}" for figure in figures))


def a_decision(measure):
    """The mean over decisions. Whole reviews are resampled, as one's decisions share a hand."""
    return lambda reviews: (
        sum(measure(n) for notes in reviews for n in notes) / sum(map(len, reviews))
    )


def wilson(hits, count, z=1.96):
    middle = (hits + z * z / 2) / (count + z * z)
    margin = z * sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    return f"{hits} of {count}, {hits / count:.1%} ({middle - margin:.1%} to {middle + margin:.1%})"


def show(view, note):
    print(f"\n{view!r}\n  passed {view.passed}; highest unseen", *view.unseen[-6:])
    print(f"  played {note.played}, {note.loss:.2f} ± {note.margin:.2f}: {note.reason}")
    print(f"  better {note.best}: {note.merit}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=80)
    parser.add_argument("--rechecks", type=int, default=200, help="mistakes to judge again")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument("--show", type=int, default=0, help="mistakes to print, with reasons")
    asked, rules = parser.parse_args(), Rules.preset()
    coach.review(play(rules, -1)[0], 0)  # Loads the compiled code.

    reviews, seconds, flagged = {level: [] for level in LEVELS}, [], []
    for number in range(asked.seed, asked.seed + asked.deals):
        deal, seated = play(rules, number)
        for seat, level in enumerate(seated):
            started = time.process_time()
            notes = coach.review(deal, seat)
            seconds.append(time.process_time() - started)
            reviews[level].append(notes)
            flagged += [(deal.at(n.index).view(seat), n) for n in notes if n.verdict == "mistake"]

    print("level    decisions  mean loss (95%)          mistakes a decision")
    for level, found in reviews.items():
        loss = with_interval(a_decision(lambda note: note.loss), found, 3)
        rate = with_interval(a_decision(lambda note: note.verdict == "mistake"), found, 2)
        print(f"{level:8} {sum(map(len, found)):9}  {loss:24} {rate}")
    print(f"CPU seconds a review: median {with_interval(median, seconds, 2)}", end="")
    print(f", longest {max(seconds):.2f}, of {len(seconds)}")
    plain = sum(note.reason.code != "played_out.worse" for _, note in flagged)
    print(f"mistakes that a rule explains: {plain} of {len(flagged)}", flush=True)

    Random(0).shuffle(flagged)
    for view, note in flagged[: asked.show]:
        show(view, note)
    if sample := flagged[: asked.rechecks]:
        again = [coach.judge(view, note.played, effort=10, seed=1) for view, note in sample]
        held = sum(note.verdict == "mistake" for note in again)
        print(
            f"still mistakes at ten times the effort, on fresh redeals: {wilson(held, len(again))}"
        )
        first, second = sum(note.loss for _, note in sample), sum(note.loss for note in again)
        print(f"their mean loss: {first / len(again):.3f}, then {second / len(again):.3f}")


if __name__ == "__main__":
    main()
