"""`pusoydos review`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from pusoydos.cli.coach_flags import Effort, Language, chosen_language
from pusoydos.cli.errors import CommandError
from pusoydos.cli.record_file import RecordFile, read_record
from pusoydos.record import Record

if TYPE_CHECKING:
    from pusoydos.coach import Note


def review(
    file: RecordFile,
    player: Annotated[
        str | None, typer.Option(help="Only this player: a name, or a number counting from 1.")
    ] = None,
    deal: Annotated[int | None, typer.Option(help="Only this deal, counting from 1.")] = None,
    language: Language = "en",
    effort: Effort = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Report every decision as JSON.")] = False,
) -> None:
    """Print the key moments of a record: each player's costliest mistakes, and why."""
    from pusoydos.cli.review_text import print_review

    language, match = chosen_language(language), read_record(file)
    numbers = range(1, len(match) + 1)
    if deal is not None and deal not in numbers:
        raise CommandError(f"there is no deal {deal}: {file} holds {len(match)}")
    chosen = [number for number in numbers if deal in (None, number)]
    if player is None:
        wanted = [(number, seat) for number in chosen for seat in match.known_seats(number - 1)]
    else:
        seat = _seat_of(match, player)
        wanted = [
            (n, seat) for n in chosen if match.stand_ins(n - 1).isdisjoint(match[n - 1].dealt[seat])
        ]
    if chosen and not wanted:
        whose = "any hand" if player is None else "that player's hand"
        raise CommandError(f"a review needs a whole hand, and {file} does not give {whose}")
    reviews = _with_progress(match, wanted, effort)
    if as_json:
        found = [_facts(match, language, *each) for each in reviews]
        typer.echo(json.dumps({"rules": match.rules.written_options, "reviews": found}))
    else:
        print_review(match, reviews, language)


def _seat_of(match: Record, typed: str) -> int:
    wanted, players = typed.strip().casefold(), match.rules.players
    numbered = [seat for seat in range(players) if wanted.removeprefix("p") == str(seat + 1)]
    named = [seat for seat, name in enumerate(match.names or ()) if name.casefold() == wanted]
    if len(seats := numbered or named) != 1:
        problem = "several players are" if seats else "no player is"
        raise CommandError(f"{problem} called {typed!r:.40}: give a number from 1 to {players}")
    return seats[0]


def _with_progress(
    match: Record, wanted: list[tuple[int, int]], effort: int
) -> Iterator[tuple[int, int, "list[Note]"]]:
    from rich.progress import MofNCompleteColumn, Progress

    from pusoydos import coach
    from pusoydos.cli import render

    err = render.console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    for done, (number, seat) in enumerate(wanted):
        # A bar for each review, gone before it is printed, so that the two never mix.
        with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
            bar.add_task(f"Reviewing deal {number}", total=len(wanted), completed=done)
            notes = coach.review(match[number - 1], seat, effort=effort)
        if not err.is_terminal and len(wanted) > match.rules.players:
            err.print(f"Reviewed {done + 1} of {len(wanted)}")
        yield number, seat, notes


def _facts(
    match: Record, language: str, number: int, seat: int, notes: "list[Note]"
) -> dict[str, object]:
    from pusoydos.coach import key_moments

    def with_words(note: "Note") -> dict[str, object]:
        reasons = {"reason": note.reason, "merit": note.merit}
        return note.as_json() | {
            field: reason.as_json() | {"text": reason.text(language, match.names)}
            for field, reason in reasons.items()
            if reason
        }

    return {
        "deal": number,
        "seat": seat,
        "name": match.names and match.names[seat],
        "notes": list(map(with_words, notes)),
        "key_moments": [note.index for note in key_moments(notes)],
    }
