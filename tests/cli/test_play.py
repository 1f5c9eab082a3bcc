import pytest

from pusoydos import Deal, Rules, bots, record
from pusoydos.cli.terminal.typed import typed_cards
from pusoydos.rules.cards import spell
from tests.support.command_line import pusoydos

TAKE_THE_HINT = b"hint\n\n"


def test_whole_matches_are_played_and_each_is_saved(tmp_path):
    flags = ("--players", 2, "-o", "wins_needed=2", "--seed", 1, "--name", "[b]Niño\x1b")
    ran = pusoydos("play", *flags, "--record", tmp_path / "m.txt", stdin=TAKE_THE_HINT * 70)
    match = record.load(tmp_path / "m.txt")
    assert (ran.status, match.names) == (0, ("[b]Niño\x1b", "Ben"))
    assert [deal.winner for deal in match].count(match[-1].winner) == 2
    for index, turn in enumerate(match[0].history):
        assert turn.move == bots.create("medium").choose(match[0].at(index).view(turn.seat))
    assert "the match!" in ran.out
    assert "[b]Niño\\u{1b}: " in ran.out
    assert "\x1b" not in ran.out
    assert record.load(tmp_path / "m-2.txt")[0] != match[0]


def test_a_match_under_house_rules_is_told_and_won_on_totals(tmp_path):
    options = (
        "hand_size=17,spare_card=lowest,exchange=yes,bombs=twos,fours=yes,last_card=yes,"
        "scoring=cards,twos_finish=yes,twos_left=yes,match_deals=5"
    )
    flags = ("--players", 3, "-o", options, "--seed", 1, "--record", tmp_path / "m.txt")
    ran = pusoydos("play", *flags, stdin=b"rules\n" + TAKE_THE_HINT * 110)
    match = record.load(tmp_path / "m.txt")
    totals = [sum(scores) for scores in zip(*(deal.scores for deal in match), strict=True)]
    winner = ("You win", "Ben wins", "Cora wins")[totals.index(max(totals))]
    told = ran.out.partition(f"{winner} the match!")[0]
    assert (len(match), told.count(" gave ")) == (5, 8)
    for words in ("Deal 5 of 5", "bombs a single 2", "Give any card back to", "no single but"):
        assert words in told


def test_enter_takes_a_hint_to_pass(tmp_path):
    pusoydos("play", "--seed", 4, "--record", tmp_path / "m.txt", stdin=TAKE_THE_HINT * 60)
    assert any(
        turn.seat == 0 and not turn.move.cards and len(deal.at(index).legal_moves()) > 1
        for deal in record.load(tmp_path / "m.txt")
        for index, turn in enumerate(deal.history)
    )


def test_no_rivals_card_is_shown_before_it_is_played(tmp_path):
    ran = pusoydos("play", "--seed", 2, "--record", tmp_path / "m.txt", stdin=TAKE_THE_HINT * 25)
    during = ran.out.partition(" deal 1.")[0].translate(str.maketrans("♣♦♥♠", "CDHS")).split()
    deal = record.load(tmp_path / "m.txt")[0]
    assert {str(card) for card in deal.played} <= set(during)
    assert not {str(card) for hand in deal.hands[1:] for card in hand} & set(during)


def test_a_mistake_is_explained_and_costs_nothing():
    typed = "zz\n3d 3d\n2c 2d 2h 2s\n\xff\nrules\n?\nmoves\nsort\nquit\npass\n".encode("latin-1")
    ran = pusoydos("play", "--seed", 3, "--preset", "diamonds-high", stdin=typed)
    for words in (
        "'ZZ' is not a card",
        "3♦ is named twice",
        "hand does not hold",
        "Sorted by suit",
    ):
        assert words in ran.out
    assert "Suits: ♣ < ♠ < ♥ < ♦" in ran.out
    assert "  You: " not in ran.out
    assert ran.status == 0


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("9", "9S"), ("99", "9D 9S"), ("t", "10C"), ("9 10 j q k", "9D 10C JD QD KH"), ("♦9", "9D")],
)
def test_ranks_alone_mean_the_weakest_play_that_will_do(typed, meant):
    hands = ["9D 9S 10C 10H JD QD KH KS", "9H 3D"]
    view = Deal.from_hands(Rules(players=2), hands, leader=1).play("9H").view(0)
    assert spell(typed_cards(typed, view)) == meant


def test_a_faulty_rival_is_named():
    ran = pusoydos("play", "--bots", "tests.support.arena_bots:Silent", stdin=TAKE_THE_HINT)
    assert ran.status == 1
    assert "Silent chose None" in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--bots", "expert"], "no bot is called 'expert'"),
        (["--bots", "easy", "--bots", "easy"], "once for each of 3"),
        (["--players", 5], "players must be"),
        (["--bot-delay", "nan"], "--bot-delay must be"),
        (["--record", __file__], "already exists"),
        (["--record", f"{__file__}/m.txt"], "cannot write"),
        (["hard"], "is not a link"),
        (["http://127.0.0.1/t/KMT4QX", "--seed", 1], "--seed is for playing without a link"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in pusoydos("play", *arguments).refusal()
