"""What is good about the move that the coach would make."""

from pusoydos.coach.faults import LOW, broken_by, fights, rank, twos_may_cost
from pusoydos.coach.reason import Reason
from pusoydos.coach.situation import Situation
from pusoydos.rules.layout import laid_out
from pusoydos.rules.moves import PASS, Move, Play


def merit(at: Situation, move: Move) -> Reason:
    if at.view.is_exchanging:
        is_spare = isinstance(move, Play) and at.breaks_nothing(move)
        return Reason("give.spare" if is_spare else "played_out.best")
    if len(move.cards) == len(at.view.hand):
        return Reason("sure.goes_out")
    if len(at.moves) == 1:
        if at.view.must_play:
            return Reason("only.highest", seat=at.rivals.seats[0])
        return Reason("only.play" if move.cards else "only.pass")
    if move in at.sure_moves:
        if at.run and move == at.run[0]:
            return Reason("sure.run", laid_out(at.run[-1]))
        return Reason("sure.proved")
    found = (_blocks(at, move) or _gains(at, move)) if isinstance(move, Play) else _keeps(at)
    return found or Reason("played_out.best")


def _keeps(at: Situation) -> Reason | None:
    answers = [move for move in at.moves if isinstance(move, Play)]
    whole = [play for play in answers if at.breaks_nothing(play)]
    if all(play.is_bomb for play in answers):
        return Reason("keeps.bomb", laid_out((whole or answers)[0]))
    if all(map(at.twos_in, answers)):
        return Reason("keeps.twos")
    if not whole:
        broken = broken_by(at, answers[0], PASS)
        return Reason("keeps.together", broken.cards) if broken else None
    if all(map(fights, whole)):
        return Reason("keeps.strength", laid_out(whole[0]))
    return None


def _blocks(at: Situation, play: Play) -> Reason | None:
    waiting = next((seat for seat in at.rivals.in_trick if at.view.counts[seat] == 1), None)
    if waiting is None:
        return None
    if len(play.cards) > 1:
        return None if at.view.to_beat else Reason("blocks.by_size", seat=waiting)
    rivalled = [move for move in at.moves if isinstance(move, Play) and len(move.cards) == 1]
    if play == rivalled[-1] and at.rivals.could_answer(play) and rank(play) > LOW:
        return Reason("blocks.high", seat=waiting)
    return None


def _gains(at: Situation, play: Play) -> Reason | None:
    size, to_go = len(play.cards), len(at.plan_after(play))
    if twos_may_cost(at) and (twos := at.twos_in(play)):
        return Reason("sheds.twos", twos, at.nearest_out)
    if not at.rivals.could_answer(play):
        return Reason("gains.control")
    if at.view.to_beat and size > len(at.view.to_beat.cards):
        return Reason("gains.bomb", at.view.to_beat.cards)
    if size == 1 and at.view.to_beat is None and 1 in at.view.counts:
        return None  # With a last card waiting, a low lead is not about shedding.
    if size == 5 and (at.view.to_beat is None or at.breaks_nothing(play)):
        return Reason("sheds.five", count=to_go)
    if not at.breaks_nothing(play):
        if at.view.to_beat:
            return Reason("gains.a_fight" if fights(play) else "sheds.anyway", at.split_by(play))
        return Reason("sheds.low") if rank(play) <= LOW else None
    others = [move for move in at.moves if isinstance(move, Play) and at.breaks_nothing(move)]
    if at.view.to_beat is None:
        if rank(play) <= LOW:
            return Reason("sheds.low")
    elif others[0].top.rank == play.top.rank:
        return Reason("sheds.cheaply")
    elif fights(play):
        return Reason("gains.a_chance")
    return Reason("sheds.whole", count=to_go)
