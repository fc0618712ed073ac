"""A made-up club with a year of nights. Every name and figure in it is invented. Each area fills in its own part."""

from datetime import timedelta

from django.db import transaction

from tracker.cli.demo import bankroll, funds, hands, mylink, nights, schedule, settleup, stats, tournaments
from tracker.cli.demo.club import DemoClub, create_demo_club
from tracker.clubs.models import User

_NIGHTS_WITH_HANDS = 7


@transaction.atomic
def demo_owner() -> User:
    """Return the owner of the demo club, after building the club if it is not there yet."""
    if owner := User.objects.filter(username="demo").first():
        return owner
    owner = User(username="demo", name="Ana")
    owner.set_unusable_password()
    owner.save()

    demo = create_demo_club(owner)
    for weeks_ago in reversed(range(52)):
        _play_week(demo, weeks_ago)
    stats.add_seasons(demo)
    tournaments.hold_tournaments(demo)
    tonight = nights.open_tonight(demo)
    hands.log_tonights_hands(demo, tonight)
    funds.start_funds(demo, tonight)
    schedule.plan_games(demo)
    mylink.hand_out_links(demo)
    bankroll.fill(owner)
    return owner


def _play_week(demo: DemoClub, weeks_ago: int) -> None:
    day = demo.last_friday - timedelta(weeks=weeks_ago)
    if weeks_ago % 7 == 6:  # now and then the game is on a Thursday
        day -= timedelta(days=1)
    players = demo.rng.sample(demo.players, demo.rng.randint(5, 8))
    if weeks_ago < _NIGHTS_WITH_HANDS:
        night = hands.play_night(demo, day, players, mixed_games=weeks_ago % 3 == 0, paid=weeks_ago > 2)
    else:
        night = nights.book_past_night(demo, day, players, stakes=2 if weeks_ago % 9 == 0 else 1)
    settleup.settle_after_night(demo, night, players, weeks_ago)
