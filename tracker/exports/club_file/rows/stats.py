"""Seasons and their awards. Every other table of the stats is a cache."""

from tracker.exports.club_file.declarations import Importing, Key, RowType, Section, keys
from tracker.stats.models import Award, Digest, PlayerReport, Progress, Report, Result, Season
from tracker.stats.services.seasons import check_league


def _check_season(season: Season, importing: Importing) -> None:
    check_league(season)


SECTION = Section(
    rows=[
        RowType(
            "season",
            Season,
            [*keys("name start end formula best"), Key("decided_by", since=2, older="money")],
            left_out={"nonce": "A shared link works only on the site that made it."},
            check=_check_season,
        ),
        RowType("award", Award, keys("season title player")),
    ],
    left_out=dict.fromkeys(
        [Progress, Digest, Result, Report, PlayerReport], "It is built again from the book and the hands."
    ),
)
