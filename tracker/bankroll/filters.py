"""Reading a query string, the same way for pages and for the API."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import QueryDict

from tracker.bankroll.lines import Filter
from tracker.bankroll.models import Type
from tracker.bankroll.owner import Owner
from tracker.clubs.errors import RefusedError
from tracker.clubs.services import checked_unit
from tracker.money.amounts import AmountError

_FLAGS = {"true": True, "false": False}


def read_filter(query: QueryDict, owner: Owner) -> Filter:
    def read(name: str, parse: Callable[[str], Any], wanted: str) -> Any:
        try:
            return parse(text) if (text := query.get(name, "").strip()) else None
        except (KeyError, ValueError):
            raise RefusedError(f"The filter “{name}” must be {wanted}, not “{text:.30}”.", name) from None

    currency, stakes = read_choice(query, owner)
    start, end = (read(name, date.fromisoformat, "a date such as 2025-03-01") for name in ("start", "end"))
    if start and end and end < start:
        raise RefusedError("The end is before the start.", "end")
    return Filter(
        currency,
        read("type", Type, "game, deposit or withdrawal"),
        read("club", lambda text: owner.clubs[int(text)].pk, "the id of a club in which you play"),
        stakes=stakes,
        start=start,
        end=end,
        **{name: read(name, _FLAGS.__getitem__, "true or false") for name in ("elsewhere", "timed", "twins")},
    )


def read_choice(query: QueryDict, owner: Owner) -> tuple[str | None, int | None]:
    """The currency and the stakes."""
    currency, stakes = query.get("currency", "").strip().upper()[:30], query.get("stakes", "").strip()[:30]
    if currency:
        checked_unit(currency, "en_US")
    elif stakes:
        raise RefusedError("Give the currency of those stakes too.", "currency")
    try:
        return currency or None, owner.unit(currency).parse_plain(stakes) if stakes else None
    except AmountError as error:
        raise RefusedError(f"The stakes “{stakes}” cannot be read. {error}", "stakes") from None


def in_words(chosen: Filter, owner: Owner) -> list[str]:
    unit = owner.unit(chosen.currency or owner.usual_currency)
    either = (
        (chosen.elsewhere, "outside your clubs", "in your clubs"),
        (chosen.timed, "with known hours", "with no hours"),
        (chosen.twins, "that look like a club’s night", "that look like no club’s night"),
    )
    words = [
        f"in {chosen.currency}" if chosen.currency else "",
        f"at {owner.clubs[chosen.club]}" if chosen.club else "",
        f"at the {unit.show(chosen.stakes, brief=True)} buy-in" if chosen.stakes is not None else "",
        *(yes if flag else no for flag, yes, no in either if flag is not None),
        *(f"{word} {day.day} {day:%b %Y}" for word, day in (("from", chosen.start), ("to", chosen.end)) if day),
    ]
    return [each for each in words if each]
