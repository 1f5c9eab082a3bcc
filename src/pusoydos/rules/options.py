"""A rule set: its options, the presets, and what it makes of a group of cards."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from pusoydos.rules.cards import DECK, SUITS, Card, Cards, parse_cards, plain_suits
from pusoydos.rules.moves import MoveLike, Play, named_cards
from pusoydos.rules.ranking import RUNS, Ranking, ranking_for

MAX_WINS = 20
CHOICES: Mapping[str, tuple[object, ...]] = {
    "players": (2, 3, 4),
    "straights": tuple(RUNS),
    "flushes": ("suit", "top_card"),
    "pass_locks": (True, False),
    "winner_leads": (True, False),
    "play_on": (True, False),
    "scoring": ("places", "winner", "cards"),
}
"""The values of release 0.1's options."""
LATER_CHOICES: Mapping[str, tuple[object, ...]] = {
    "hand_size": (13, 17),
    "spare_card": ("hidden", "lowest"),
    "twos_finish": (False, True),
    "twos_left": (False, True),
    "triples": (True, False),
    "exchange": (False, True),
    "bombs": ("none", "twos", "any"),
    "fours": (False, True),
    "last_card": (False, True),
}
RANGES: Mapping[str, range] = {
    "wins_needed": range(1, MAX_WINS + 1),
    "match_deals": range(41),
    "match_loss": range(501),
}
_ALWAYS_WRITTEN = (
    "players",
    "suits",
    "straights",
    "flushes",
    "pass_locks",
    "winner_leads",
    "play_on",
    "scoring",
    "wins_needed",
)
"""The options of release 0.1, whose client refuses any other. This list never grows."""


class UnknownOption(ValueError):
    """An option that this release does not have: mistyped, or from a later one."""

    def __init__(self, option: str, known: tuple[str, ...]) -> None:
        super().__init__(option, known)
        self.option = option

    def __str__(self) -> str:
        return f"no option is called {self.option!r:.40}: choose {', '.join(self.args[1])}"


class Conflict(ValueError):
    """Two options whose values cannot be played together."""

    def __init__(self, options: tuple[str, str], message: str) -> None:
        super().__init__(options, message)
        self.options = options

    def __str__(self) -> str:
        return str(self.args[1])


class Clash(NamedTuple):
    """When two options conflict, given their values, and the message, given the same."""

    options: tuple[str, str]
    arises: Callable[[Any, Any], bool]
    message: str


CONFLICTS = (
    Clash(
        ("play_on", "scoring"),
        lambda play_on, scoring: play_on and scoring != "places",
        "play_on needs scoring 'places', not {1!r}",
    ),
    Clash(
        ("hand_size", "players"),
        lambda size, players: size * players > len(DECK),
        "hand_size {0} needs players to be 2 or 3, not {1}",
    ),
    *(
        Clash(
            (option, "scoring"),
            lambda doubles, scoring: doubles and scoring == "places",
            option + " needs scoring 'winner' or 'cards', not {1!r}",
        )
        for option in ("twos_finish", "twos_left")
    ),
    Clash(
        ("match_loss", "match_deals"),
        lambda loss, deals: loss > 0 and deals > 0,
        "match_loss and match_deals cannot both end a match: set one of them to 0",
    ),
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play. The defaults are the `spades-high` preset."""

    players: int = 4
    suits: str = "DCHS"
    straights: str = "ace_low"
    flushes: str = "suit"
    pass_locks: bool = True
    winner_leads: bool = False
    play_on: bool = False
    scoring: str = "places"
    wins_needed: int = 3
    hand_size: int = 13
    spare_card: str = "hidden"
    twos_finish: bool = False
    twos_left: bool = False
    match_deals: int = 0
    match_loss: int = 0
    triples: bool = True
    exchange: bool = False
    bombs: str = "none"
    fours: bool = False
    last_card: bool = False

    def __post_init__(self) -> None:
        for option, choices in (*CHOICES.items(), *LATER_CHOICES.items()):
            value = getattr(self, option)
            # Types are compared too, because True == 1 and 4.0 == 4.
            if type(value) is not type(choices[0]) or value not in choices:
                allowed = ", ".join(map(repr, choices))
                raise ValueError(f"{option} must be one of {allowed}, not {value!r:.40}")
        suits = plain_suits(self.suits[:40]) if isinstance(self.suits, str) else ""
        if sorted(suits) != list(SUITS):
            raise ValueError(
                f"suits must be C, D, H and S once each, low to high, not {self.suits!r:.40}"
            )
        object.__setattr__(self, "suits", suits)
        for option, span in RANGES.items():
            if type(value := getattr(self, option)) is not int or value not in span:
                raise ValueError(f"{option} must be {span[0]} to {span[-1]}, not {value!r:.40}")
        for options, arises, message in CONFLICTS:
            if arises(*(values := [getattr(self, option) for option in options])):
                raise Conflict(options, message.format(*values))

    @classmethod
    def preset(cls, name: str = "spades-high", /, **options: Any) -> Rules:
        """A named rule set, with any options changed."""
        if not isinstance(name, str) or name not in PRESETS:
            raise ValueError(f"no preset is called {name!r:.40}: choose {', '.join(PRESETS)}")
        return PRESETS[name].replace(**options)

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Rules:
        """Read `written_options`. One left out is at its default; an unknown one is refused."""
        return cls().replace(**options)

    def replace(self, /, **options: Any) -> Rules:
        """These rules with some options changed."""
        current = self.options
        for option in options:
            if option not in current:
                raise UnknownOption(option, tuple(current))
        return type(self)(**current | options) if options else self

    @property
    def options(self) -> dict[str, Any]:
        """Every option by name, as `Rules(**options)` takes them."""
        return {option.name: getattr(self, option.name) for option in fields(self)}

    @cached_property  # Every move saves them.
    def written_options(self) -> dict[str, Any]:
        """The options as they are sent and stored, which is private to the package.

        One added since release 0.1 is left out while at its default, so that every release can
        read the rules that it can play, and refuses those that it cannot.
        """
        return {
            option.name: getattr(self, option.name)
            for option in fields(self)
            if option.name in _ALWAYS_WRITTEN or getattr(self, option.name) != option.default
        }

    @property
    def is_released(self) -> bool:
        """Whether release 0.1 can play these rules. Private to the package."""
        return len(self.written_options) == len(_ALWAYS_WRITTEN)

    @property
    def deals_spare_card(self) -> bool:
        """Whether one card is left over, and is dealt. Private to the package."""
        return self.spare_card == "lowest" and self.players * self.hand_size == len(DECK) - 1

    @cached_property
    def name(self) -> str | None:
        """The preset that these rules are, for any number of players and wins; else None."""
        plain = self.options | {"players": Rules.players, "wins_needed": Rules.wins_needed}
        return next((name for name, preset in PRESETS.items() if preset.options == plain), None)

    @cached_property
    def ranking(self) -> Ranking:
        """The bit-set machinery behind these rules. Private to the package."""
        return ranking_for(
            self.suits,
            self.straights,
            self.flushes,
            triples=self.triples,
            fours=self.fours,
            bombs=self.bombs,
        )

    @property
    def deck(self) -> tuple[Card, ...]:
        """All 52 cards, low to high."""
        return self.ranking.deck

    def sort(self, cards: Cards) -> tuple[Card, ...]:
        """The cards, low to high."""
        return self.ranking.cards(self.ranking.mask(parse_cards(cards)))

    def classify(self, cards: MoveLike) -> Play | None:
        """The play that these cards make, or None."""
        return self.ranking.play(self.ranking.mask(named_cards(cards)))

    def beats(self, cards: MoveLike, other: MoveLike) -> bool:
        """Whether the first is a play that answers the second."""
        play, to_beat = self.classify(cards), self.classify(other)
        return play is not None and to_beat is not None and play.beats(to_beat)

    def plays(self, cards: Cards) -> tuple[Play, ...]:
        """Every play among these cards: by size, then weakest first."""
        return self.ranking.plays(self.ranking.mask(parse_cards(cards)))

    def __getstate__(self) -> dict[str, Any]:
        return self.options


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "spades-high": Rules(),
        "diamonds-high": Rules(
            suits="CSHD", flushes="top_card", pass_locks=False, scoring="winner"
        ),
        "play-on": Rules(suits="CSHD", straights="two_high", pass_locks=False, play_on=True),
        "big-two": Rules(pass_locks=False, winner_leads=True, scoring="cards"),
    }
)
