"""League points night by night."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.stats.filters import StatsFilter
from tracker.stats.game_keys import TOURNAMENT
from tracker.stats.models import Result


@dataclass
class LeagueNight:
    """One player's finish in one tournament."""

    night_id: int
    date: date
    player: Player
    place: int  # the best of the places that they shared
    entrants: int
    points: Fraction
    counts: bool = True  # false if the season counts only better results of theirs


def league_nights(stats_filter: StatsFilter, roster: Roster, player_id: int | None = None) -> list[LeagueNight]:
    """Everyone's finishes, or one player's, by date and then by place."""
    formula, best = stats_filter.league_rule
    rows = Result.objects.filter(
        stats_filter.scope.as_q("digest__"), digest__club=stats_filter.club, digest__game=TOURNAMENT
    ).exclude(result=None)
    if player_id:
        rows = rows.filter(player__in=roster.ids_of(player_id))
    found: dict[tuple[int, int], LeagueNight] = {}
    for night_id, day, pk, facts in rows.values_list("digest__night", "digest__date", "player", "facts"):
        if place := facts.get("tournament/place"):
            player = roster[pk]
            blank = LeagueNight(night_id, day, player, place, facts["tournament/entrants"], Fraction())
            finish = found.setdefault((night_id, player.pk), blank)  # two merged players may both have entered
            finish.place = min(finish.place, place)
            finish.points += Fraction(facts.get(f"tournament/{formula}", 0), 100)

    finishes = sorted(found.values(), key=lambda each: (each.date, each.night_id, each.place, each.player.key))
    if best:
        by_player = defaultdict(list)
        for finish in finishes:
            by_player[finish.player].append(finish)
        for own in by_player.values():
            for dropped in sorted(own, key=lambda each: -each.points)[best:]:
                dropped.counts = False
    return finishes
