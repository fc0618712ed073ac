"""The demo's tournaments."""

from datetime import timedelta

from tracker.cli.demo.club import BUY_IN, SKILL, DemoClub
from tracker.ledger.models import Table
from tracker.nights.services import seating
from tracker.tournaments.services import play as tournament
from tracker.tournaments.services import setup
from tracker.tournaments.services.ending import finish
from tracker.tournaments.services.timing import move_clock


def hold_tournaments(demo: DemoClub) -> None:
    """One every other month, paid at once; and one that is going on."""
    by, rng, players, last_friday = demo.by, demo.rng, demo.players, demo.last_friday
    terms = setup.Terms(BUY_IN, 5000, bounty=500, table_size=5, late_levels=4, rebuys=1)
    for weeks_ago in (40, 31, 22, 13, 4, None):
        cup = setup.set_up(by, terms, players, minutes=210, antes=True)
        tournament.enter(by, cup, seats := list(cup.night.seats.all()))
        tournament.draw(by, cup)
        tournament.rebuy(by, cup, rng.choice(seats))
        left = sorted(players, key=lambda player: SKILL[player.name] * rng.random())
        while len(left) > (1 if weeks_ago else 6):
            tournament.knock_out(by, cup, [tournament.Bust(left.pop(0), rng.choice(left))])
        if weeks_ago:
            seating.change_night(by, cup.night, date=last_friday - timedelta(weeks=weeks_ago, days=-1))
            Table.objects.filter(night=cup.night).update(prepaid=True)
            finish(by, cup)
        else:
            move_clock(by, cup, "next")
