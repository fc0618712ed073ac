"""A season's final page: its champion, its table, its records and its awards."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.http import QueryDict

from tracker.clubs.models import Player
from tracker.stats.club_board import ClubBoard
from tracker.stats.figures import Figure, counted, shown, tone
from tracker.stats.filters import StatsFilter
from tracker.stats.models import Award, Season


@dataclass(frozen=True)
class FinalRow:
    place: int
    player: Player
    value: Fraction | int  # league points, or minor units
    text: str
    tone: str
    detail: str


class SeasonBoard(ClubBoard):
    def __init__(self, season: Season) -> None:
        super().__init__(StatsFilter(season.club, QueryDict(f"season={season.pk}")))
        self.season = season

    @cached_property
    def table(self) -> list[FinalRow]:
        """The table that decides the season."""
        rows = []
        if self.by_league:
            for each in self.league:
                text, detail = shown(each["points"], "points", self.unit), counted(each["played"], "tournament")
                rows.append(FinalRow(each["place"], each["player"], each["points"], text, "", detail))
            return rows
        for row in self.standings:
            result, detail = row.totals["result"], counted(row.totals["nights"], "night")
            text = shown(result, "signed", self.unit)
            rows.append(FinalRow(row.place, row.player, result, text, tone(result, "signed"), detail))
        return rows

    @property
    def final_records(self) -> list[Figure]:
        """Without the streak that is still going, which means nothing once the season is over."""
        return [record for record in self.records if record.key != "run"]

    @cached_property
    def awards(self) -> list[tuple[Award, Player]]:
        return [(award, self.roster[award.player_id]) for award in self.season.awards.all()]
