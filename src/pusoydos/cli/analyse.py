"""`pusoydos analyse`."""

import json
import re
import unicodedata
from typing import TYPE_CHECKING, Annotated

import typer

from pusoydos.cli.coach_flags import Effort, Language, chosen_language
from pusoydos.cli.errors import CommandError
from pusoydos.cli.rule_flags import Options, Players, Preset, chosen_rules
from pusoydos.rules.cards import Card, parse_cards
from pusoydos.rules.view import View

if TYPE_CHECKING:
    from pusoydos.coach import Line


def analyse(
    hand: Annotated[str, typer.Option(help='Your cards, as in "5D 5S 9H". It is your turn.')],
    counts: Annotated[
        str, typer.Option(help="Everyone's cards, yours first, in turn order: 7,3,9,2.")
    ],
    to_beat: Annotated[str, typer.Option(help="The play on the table. Without it, you lead.")] = "",
    to_beat_by: Annotated[
        int | None,
        typer.Option(help="Its seat: you are 0, the next is 1.", show_default="the one before you"),
    ] = None,
    passed: Annotated[str, typer.Option(help="Seats that have passed in this trick: 1,2.")] = "",
    played: Annotated[str, typer.Option(help="Cards that you have seen go.")] = "",
    opens: Annotated[
        bool | None,
        typer.Option("--opens/--free-lead", help="Whether a first play needs the lowest card."),
    ] = None,
    preset: Preset = None,
    option: Options = None,
    players: Players = None,
    language: Language = "en",
    effort: Effort = 1,
    seed: Annotated[int, typer.Option(help="Another draws other redeals.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Rate every legal move in a position: "I hold this, what should I play?"."""
    from pusoydos import coach

    language, held = chosen_language(language), _numbers("--counts", counts)
    if players is None and 2 <= len(held) <= 4 and "players" not in str(option).lower():
        players = len(held)
    try:
        view = View.from_position(
            chosen_rules(preset, option, players),
            _cards("--hand", hand),
            held,
            to_beat=_cards("--to-beat", to_beat),
            to_beat_by=to_beat_by,
            passed=_numbers("--passed", passed),
            played=_cards("--played", played),
            opens=opens,
        )
    except ValueError as error:
        raise CommandError(str(error)) from None
    lines = coach.analyse(view, effort=effort, seed=seed)
    if as_json:
        facts = [_facts(line, language) for line in lines]
        typer.echo(json.dumps({"rules": view.rules.written_options, "lines": facts}))
    else:
        from pusoydos.cli.review_text import print_analysis

        print_analysis(view, lines, language)


def _cards(flag: str, text: str) -> tuple[Card, ...]:
    try:
        return parse_cards(text)
    except ValueError as error:
        raise CommandError(f"{flag}: {error}") from None


def _numbers(flag: str, text: str) -> list[int]:
    words = re.findall(r"[^\s,;/\[\]()]+", unicodedata.normalize("NFKC", text))
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise CommandError(f"{flag} takes whole numbers with commas between, not {text!r:.40}")
    return list(map(int, words))


def _facts(line: "Line", language: str) -> dict[str, object]:
    if not line.reason:
        return line.as_json()
    return line.as_json() | {"reason": line.reason.as_json() | {"text": line.reason.text(language)}}
