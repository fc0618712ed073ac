"""The demo's shared costs and payments."""

from tracker.cli.demo.club import DemoClub
from tracker.clubs.models import Player
from tracker.nights.models import Night
from tracker.settleup.services.costs import add_expense, change_expense
from tracker.settleup.services.payments import pay_line
from tracker.settleup.services.plans import refresh_plan
from tracker.settleup.tabs import settling


def settle_after_night(demo: DemoClub, night: Night, players: list[Player], weeks_ago: int) -> None:
    """The last three nights share a pizza, one of them mistyped and corrected. All but the very last are paid."""
    if weeks_ago < 3:
        pizza = add_expense(demo.by, "Pizza", players[0], 8300 if weeks_ago == 2 else 3800, players, night=night)
        change_expense(demo.by, pizza, "Pizza", players[0], 3800, players)
    if weeks_ago in (1, 2):
        refresh_plan(demo.club)
        for each in settling(demo.club).lines:
            pay_line(demo.by, each.line)
