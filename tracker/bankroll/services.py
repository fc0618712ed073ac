"""Writes to a bankroll. Each is one transaction under its owner's lock, and is idempotent by its key."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import transaction
from django.db.models import F, Model
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tracker.bankroll.models import MOST_MINUTES, Entry, Limit, Summary, Type, entries_of
from tracker.bankroll.owner import Owner
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import User
from tracker.clubs.names import MAX_NAME, tidy_name
from tracker.clubs.services import checked_unit
from tracker.clubs.validation import MAX_NOTE, check_amount
from tracker.clubs.writes import IdempotencyKey, run_once

P = ParamSpec("P")
A = TypeVar("A", bound=Model | None)

MOST_ENTRIES = 20_000
FIRST_YEAR = 1990
GAME_AMOUNTS = ("buy_in", "rebuys", "cash_out", "costs")
AMOUNTS = ("amount", *GAME_AMOUNTS)


def writes(service: Callable[Concatenate[User, P], A]) -> Callable[Concatenate[User, IdempotencyKey | None, P], A]:
    @wraps(service)
    def write(user: User, key: IdempotencyKey | None, /, *args: P.args, **kwargs: P.kwargs) -> A:
        with transaction.atomic():
            User.objects.select_for_update(no_key=True).get(pk=user.pk)  # two sends of one form wait here in turn
            Summary.objects.get_or_create(user=user)
            Summary.objects.filter(user=user).update(changes=F("changes") + 1)
            return run_once(user, key, lambda: service(user, *args, **kwargs))

    return write


@dataclass(frozen=True)
class Details:
    """The editable fields of an entry, with amounts in `Owner.unit(currency)`.

    A deposit or a withdrawal has an `amount`. A game has the fields after it.
    """

    type: str
    date: date
    currency: str
    note: str = ""
    amount: int = 0
    place: str = ""
    buy_in: int = 0
    rebuys: int = 0
    cash_out: int = 0
    costs: int = 0
    minutes: int | None = None
    same_as_night: bool | None = None

    def apply_to(self, entry: Entry, digits: int) -> Entry:
        """Validate the details and set them on the entry, unsaved. `digits` is the scale of their amounts."""
        unit, is_game = checked_unit(self.currency, "en_US", digits), self.type == Type.GAME
        if self.date.year < FIRST_YEAR:
            raise RefusedError(f"The date cannot be before {FIRST_YEAR}.", "date")
        if self.date > timezone.now().date() + timedelta(days=1):  # it is already tomorrow somewhere
            raise RefusedError("That date has not come yet.", "date")
        for name in ("amount",) if is_game else (*GAME_AMOUNTS, "place", "minutes", "same_as_night"):
            if getattr(self, name):
                raise RefusedError(f"A {self.type} has no {name}.", name)
        for name in GAME_AMOUNTS if is_game else ("amount",):
            check_amount(getattr(self, name), unit, name, least=0 if is_game else 1)
        if self.minutes is not None and not 1 <= self.minutes <= MOST_MINUTES:
            raise RefusedError(f"A game lasts from 1 minute to {MOST_MINUTES // 60} hours.", "minutes")
        for name, most in (("place", MAX_NAME), ("note", MAX_NOTE)):
            if len(text := tidy_name(getattr(self, name))) > most:
                raise RefusedError(f"The {name} can have at most {most} characters.", name)
            setattr(entry, name, text)
        for name in ("type", "date", "currency", *GAME_AMOUNTS, "minutes", "same_as_night"):
            setattr(entry, name, getattr(self, name))
        entry.digits = digits
        moved = -self.amount if self.type == Type.WITHDRAWAL else self.amount
        entry.change = moved + self.cash_out - self.buy_in - self.rebuys - self.costs
        return entry


def check_room(user: User, more: int) -> None:
    if entries_of(user).count() + more > MOST_ENTRIES:
        raise RefusedError(f"A bankroll holds at most {MOST_ENTRIES:,} games elsewhere, deposits and withdrawals.")


@writes
def add_entry(user: User, details: Details) -> Entry:
    check_room(user, 1)
    entry = details.apply_to(Entry(user=user), Owner(user).digits(details.currency))
    entry.save()
    return entry


@writes
def change_entry(user: User, pk: int, details: Details) -> Entry:
    entry = get_object_or_404(entries_of(user), pk=pk)
    if details.date != entry.date and details.same_as_night == entry.same_as_night:
        details = replace(details, same_as_night=None)  # that answer was about the old date's night
    unit = Owner(user).unit(details.currency)
    if details.currency == entry.currency and all(
        getattr(details, name) == unit.rescale(getattr(entry, name), entry.digits) for name in AMOUNTS
    ):
        # The money is unchanged, so it keeps its stored numbers and its scale, which may still need confirming.
        replace(details, **{name: getattr(entry, name) for name in AMOUNTS}).apply_to(entry, entry.digits)
    else:
        details.apply_to(entry, unit.digits).digits_confirmed = True
    entry.save()
    return entry


@writes
def answer_twin(user: User, pk: int, same: bool) -> None:
    """Say whether a game elsewhere is the club's night that it looks like. If it is, only the night counts."""
    entry = get_object_or_404(entries_of(user), pk=pk, type=Type.GAME)
    entry.same_as_night = same
    entry.save(update_fields=["same_as_night"])


@writes
def set_limit(user: User, currency: str, amount: int) -> Limit:
    """`amount` is in `Owner.unit(currency)`."""
    owner = Owner(user)
    unit = checked_unit(currency, "en_US", owner.digits(currency))
    check_amount(amount, unit, "amount")
    if owner.limits.get(currency) == amount:
        return user.loss_limits.get(currency=currency)
    values = {"amount": amount, "digits": unit.digits, "digits_confirmed": True}
    return Limit.objects.update_or_create(user=user, currency=currency, defaults=values)[0]


@writes
def remove_limit(user: User, currency: str) -> None:
    user.loss_limits.filter(currency=currency).delete()
