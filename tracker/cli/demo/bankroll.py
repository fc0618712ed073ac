"""A made-up bankroll for the demo's owner."""

from datetime import timedelta
from random import Random
from typing import Any

from django.db import transaction

from tracker.bankroll.models import Type
from tracker.bankroll.owner import Owner
from tracker.bankroll.services import Details, add_entry, set_limit
from tracker.clubs.models import User

NOTE = "Made up"


@transaction.atomic
def fill(user: User) -> None:
    owner, random = Owner(user), Random(7)
    taken = set(user.memberships.values_list("club__nights__date", flat=True))

    def add(type_: str, days_ago: int, currency: str, **details: Any) -> None:
        day = owner.today - timedelta(days=days_ago)
        while day in taken:  # a game on the day of a club's night would be asked about
            day -= timedelta(days=1)
        add_entry(user, None, Details(type_, day, currency, NOTE, **details))

    def play(days_ago: int, currency: str, place: str, buy_in: int) -> None:
        rebuys = buy_in * (random.random() < 0.3)
        cash_out = max(0, round(random.gauss(1.15 * buy_in + rebuys, 0.8 * buy_in) / 100) * 100)
        game = {"buy_in": buy_in, "rebuys": rebuys, "cash_out": cash_out, "minutes": random.randrange(120, 390, 15)}
        add(Type.GAME, days_ago, currency, place=place, **game)

    add(Type.DEPOSIT, 372, "USD", amount=600_00)
    add(Type.WITHDRAWAL, 100, "USD", amount=150_00)
    for days_ago in range(345, 0, -14):
        play(days_ago, "USD", random.choice(["Riverside Card Room", "Uncle Lou’s"]), 100_00)
    for days_ago in (165, 163, 160, 158):
        play(days_ago, "EUR", "Café Kanaal", 50_00)
    set_limit(user, None, "USD", 200_00)
