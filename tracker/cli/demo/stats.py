"""The demo's seasons."""

from datetime import timedelta

from tracker.cli.demo.club import DemoClub
from tracker.stats.services.seasons import add_season


def add_seasons(demo: DemoClub) -> None:
    last_friday = demo.last_friday
    add_season(demo.by, "First half", last_friday - timedelta(weeks=52), last_friday - timedelta(weeks=26))
    add_season(demo.by, "Second half", last_friday - timedelta(weeks=25, days=6))
