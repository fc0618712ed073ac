"""Seasons. Every other table of the stats is a cache."""

from tracker.exports.club_file.declarations import Importing, RowType, Section, keys
from tracker.stats.models import Digest, PlayerReport, Progress, Report, Result, Season
from tracker.stats.services.seasons import check_league


def _check_season(season: Season, importing: Importing) -> None:
    check_league(season)


SECTION = Section(
    rows=[RowType("season", Season, keys("name start end formula best"), check=_check_season)],
    left_out=dict.fromkeys(
        [Progress, Digest, Result, Report, PlayerReport], "It is built again from the book and the hands."
    ),
)
