"""Confirming or correcting the decimals of bankroll rows, where they had to be assumed."""

from django.http import Http404
from django.utils.text import capfirst

from tracker.bankroll.models import Entry, Limit
from tracker.bankroll.owner import Owner
from tracker.bankroll.services import writes
from tracker.clubs.models import Club, User
from tracker.clubs.scale import Decimals


def assumed_scales(owner: Owner) -> list[Decimals]:
    """One for each currency in which they have unconfirmed rows."""
    entries = owner.user.bankroll_entries.filter(digits_confirmed=False)
    limits = owner.user.loss_limits.filter(digits_confirmed=False)
    examples = {limit.currency: (limit.digits, "Your monthly loss limit", limit.amount) for limit in limits}
    for currency in entries.order_by().values_list("currency", flat=True).distinct():
        in_currency = entries.filter(currency=currency).order_by("pk")
        entry = in_currency.exclude(change=0).first() or in_currency[0]  # zero reads the same at any scale
        examples[currency] = (entry.digits, capfirst(str(entry)), entry.change or entry.buy_in)
    return [
        Decimals(currency, digits, False, owner.unit(currency).locale, example, amount)
        for currency, (digits, example, amount) in sorted(examples.items())
    ]


def assumed_scale_or_404(owner: Owner, currency: str) -> Decimals:
    for decimals in assumed_scales(owner):
        if decimals.currency == currency:
            return decimals
    raise Http404("You have no amounts in that currency whose decimals need confirming.")


@writes
def confirm_digits(user: User, currency: str, digits: int) -> None:
    """Say how many decimals the unconfirmed rows have. Rows written since the upgrade keep their own scale."""
    assumed_scale_or_404(Owner(user), currency).check(digits)
    confirmed = {"digits": digits, "digits_confirmed": True}
    for rows in (user.bankroll_entries, user.loss_limits):
        rows.filter(currency=currency, digits_confirmed=False).update(**confirmed)
    imported = list(user.bankroll_entries.filter(source__currency=currency, source__digits_confirmed=False))
    for entry in imported:
        entry.source = (entry.source or {}) | confirmed
    Entry.objects.bulk_update(imported, ["source"], batch_size=200)


def scale_notices() -> list[str]:
    """For `homegame check`: each club and bankroll whose decimals nobody has confirmed. These are not faults."""
    notices = []
    for club in Club.objects.filter(digits_confirmed=False):
        either = " or ".join(reading.shown for reading in Decimals.of(club).readings)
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
