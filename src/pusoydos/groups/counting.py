"""Which deals count, and for whom. docs/groups.md states the rule."""

from msgspec.structs import replace

from pusoydos.groups import night, standings
from pusoydos.groups.group import MAX_PAST_SEASONS, Group, PastSeason
from pusoydos.groups.standings import Score, Season
from pusoydos.protocol import Refused
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.reports import DealReport


def scores(group: Group, deal: DealReport) -> list[Score]:
    if KINDS[deal.kind].seated_by_site:
        parts = [part for part in deal.parts if part.moved and not part.covered]
    else:
        # Walking away from a bad hand does not shed it, and beating a bot earns nothing.
        parts = list(deal.parts) if all(part.moved for part in deal.parts) else []
    return [Score(p.guest, p.place, p.stakes) for p in parts if p.guest and p.guest in group.people]


def season_scores(group: Group, deal: DealReport) -> list[Score]:
    return [] if any(part.is_bot for part in deal.parts) else scores(group, deal)


def count(group: Group, deal: DealReport, now: float) -> Group:
    if counted := season_scores(group, deal):
        group = replace(group, season=standings.count(group.season, counted))
    if group.night:
        group = replace(group, night=night.count(group.night, deal, scores(group, deal), now))
    return group


def end_season(group: Group, now: float) -> Group:
    season = group.season
    if not season.deals:
        raise Refused("wrong_phase", "no deal has been played in this season")
    top = [row for row in standings.ranked(season.standings, group.members) if row[0] == 1]
    champions, stakes = tuple(guest for _, guest, _ in top), top[0][2].stakes if top else 0
    past = PastSeason(season.number, season.started_at, now, season.deals, champions, stakes)
    return replace(
        group,
        season=Season(season.number + 1, now),
        past_seasons=(*group.past_seasons, past)[-MAX_PAST_SEASONS:],
    )
