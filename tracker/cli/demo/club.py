"""The demo's club and players, which every other part of the demo builds on."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from random import Random

from django.utils import timezone

from tracker.clubs.models import Club, Player, User
from tracker.clubs.services import Settings, change_chip_set, create_club, player_named
from tracker.clubs.writes import Actor

SKILL = {"Ana": 1.2, "Ben": 0.8, "Cal": 1.3, "Di": 1.0, "Ed": 0.75, "Fay": 1.1, "Gus": 0.9, "Hana": 1.0}
BUY_IN, CHIP = 2000, 25


@dataclass(frozen=True)
class DemoClub:
    club: Club
    by: Actor  # the owner, who makes every change
    players: list[Player]
    last_friday: date
    rng: Random  # seeded, so that every demo has the same results


def create_demo_club(owner: User) -> DemoClub:
    club = create_club(owner, "USD", Settings("Friday Game (made up)", BUY_IN, smallest_chip=CHIP))
    by = Actor.of(owner, club.pk)
    change_chip_set(by, [("White", 25), ("Red", 100), ("Green", 500), ("Black", 2000)])
    today = club.date_at(timezone.now())
    last_friday = today - timedelta(days=(today.weekday() - 5) % 7 + 1)
    return DemoClub(club, by, [player_named(by, name) for name in SKILL], last_friday, Random(7))


def start_time(day: date) -> datetime:
    return datetime.combine(day, time(19), UTC)
