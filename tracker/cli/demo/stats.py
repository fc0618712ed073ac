"""The demo's seasons."""

from datetime import timedelta

from tracker.cli.demo.club import DemoClub
from tracker.stats.services.seasons import add_award, add_season


def add_seasons(demo: DemoClub) -> None:
    last_friday = demo.last_friday
    first = add_season(demo.by, "First half", last_friday - timedelta(weeks=52), last_friday - timedelta(weeks=26))
    for title, player in zip(("Best bluff", "Most improved"), demo.club.players.order_by("pk")[1:], strict=False):
        add_award(demo.by, first, title, player)
    add_season(demo.by, "Second half", last_friday - timedelta(weeks=25, days=6))
