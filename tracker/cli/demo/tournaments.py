"""The demo's tournaments."""

from datetime import timedelta

from tracker.cli.demo.club import BUY_IN, SKILL, DemoClub
from tracker.ledger.details import Way
from tracker.ledger.models import Table
from tracker.nights.services import seating
from tracker.tournaments.changes import Change, Details
from tracker.tournaments.services import play, setup
from tracker.tournaments.services.corrections import correct
from tracker.tournaments.services.ending import finish
from tracker.tournaments.services.seats import draw
from tracker.tournaments.services.timing import move_clock


def hold_tournaments(demo: DemoClub) -> None:
    """One every other month, paid at once; and one that is going on, with a corrected rebuy and a shared bounty."""
    by, rng, players, last_friday = demo.by, demo.rng, demo.players, demo.last_friday
    terms = setup.Terms(BUY_IN, 5000, bounty=500, table_size=5, late_levels=4, rebuys=1)
    for weeks_ago in (40, 31, 22, 13, 4, None):
        cup = setup.set_up(by, terms, players, minutes=210, antes=True)
        play.enter(by, cup, seats := list(cup.night.seats.all()))
        if not weeks_ago:
            draw(by, cup)
        rebuy = play.rebuy(by, cup, rng.choice(seats))
        left = sorted(players, key=lambda player: SKILL[player.name] * rng.random())
        while len(left) > (1 if weeks_ago else 6):
            player, taker = left.pop(0), rng.choice(left)
            bust = play.Bust(player, taker, shared_with=left[-1:] if len(left) == 6 else ())
            play.knock_out(by, cup, [bust], by_position=True)
        if weeks_ago:
            seating.change_night(by, cup.night, date=last_friday - timedelta(weeks=weeks_ago, days=-1))
            Table.objects.filter(night=cup.night).update(prepaid=True)
            finish(by, cup)
        else:
            correct(by, cup, [Change(rebuy.added[0], Details(way=Way.CASH))])
            move_clock(by, cup, "next")
            move_clock(by, cup, "start")
