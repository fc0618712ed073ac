"""Confirming or correcting the decimals of bankroll rows, where they had to be assumed."""

from dataclasses import dataclass

from django.db.models import QuerySet

from tracker.bankroll.models import Entry, Limit
from tracker.bankroll.owner import Owner
from tracker.bankroll.services import writes
from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Club, User
from tracker.clubs.scale import check_digits, readings
from tracker.money.amounts import Unit


@dataclass(frozen=True)
class AssumedScale:
    """One currency's unconfirmed rows, with one of them as an example."""

    currency: str
    digits: int
    example: str
    readings: dict[int, str]  # the example's amount, by number of decimals


def _unconfirmed(user: User) -> tuple[QuerySet[Entry], QuerySet[Limit]]:
    return user.bankroll_entries.filter(digits_confirmed=False), user.loss_limits.filter(digits_confirmed=False)


def assumed_scales(owner: Owner) -> list[AssumedScale]:
    entries, limits = _unconfirmed(owner.user)
    examples = {limit.currency: (limit.digits, "Your monthly loss limit", limit.amount) for limit in limits}
    for currency in entries.order_by().values_list("currency", flat=True).distinct():
        in_currency = entries.filter(currency=currency)
        # The oldest row is the surest to predate any change of scale. An amount of zero would read the same in both.
        entry = in_currency.exclude(change=0).order_by("pk").first() or in_currency.earliest("pk")
        examples[currency] = (entry.digits, str(entry), entry.change or entry.buy_in)
    return [
        AssumedScale(currency, digits, name, readings(amount, Unit(currency, owner.unit(currency).locale, digits)))
        for currency, (digits, name, amount) in sorted(examples.items())
    ]


@writes
def confirm_digits(user: User, currency: str, digits: int) -> None:
    """Say how many decimals the unconfirmed rows have. Rows written since the upgrade keep their own scale."""
    assumed = next((scale for scale in assumed_scales(Owner(user)) if scale.currency == currency), None)
    if assumed is None:
        raise ConflictError("Your bankroll has no amounts in that currency whose decimals need confirming.")
    check_digits(digits, Unit(currency, places=assumed.digits))
    confirmed = {"digits": digits, "digits_confirmed": True}
    for rows in _unconfirmed(user):
        rows.filter(currency=currency).update(**confirmed)
    imported = list(user.bankroll_entries.filter(source__currency=currency, source__digits_confirmed=False))
    for entry in imported:
        entry.source = (entry.source or {}) | confirmed
    Entry.objects.bulk_update(imported, ["source"], batch_size=200)


def scale_notices() -> list[str]:
    """For `homegame check`: each club and bankroll whose decimals nobody has confirmed. These are not faults."""
    notices = []
    for club in Club.objects.filter(digits_confirmed=False):
        either = " or ".join(readings(club.buy_in, club.unit).values())
        notices.append(
            f"{club}: the decimals of {club.currency} have changed, so its usual buy-in is either {either}. "
            f"It is read as {club.unit.show(club.buy_in)} until an owner confirms or corrects that on the club’s pages."
        )
    bankrolls = {
        pair
        for model in (Entry, Limit)
        for pair in model.objects.filter(digits_confirmed=False).values_list("user__username", "currency")
    }
    for username, currency in sorted(bankrolls):
        notices.append(
            f"The decimals of {currency} have changed, so {username} should confirm or correct them under My bankroll."
        )
    return notices
