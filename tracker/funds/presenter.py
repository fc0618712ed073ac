"""A fund and its entries, as pages and the API show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import BigIntegerField, Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.funds.high_hands import Contender, hand_to_beat
from tracker.ledger.funds import change_in_fund, counted_funds
from tracker.ledger.models import Entry, Fund
from tracker.nights.fund_words import fund_words
from tracker.nights.models import Night


@dataclass(frozen=True)
class ShownFund:
    fund: Fund
    holds: int
    holder: Player  # after any merge
    leader: Contender | None


@dataclass(frozen=True)
class ShownEntry:
    entry: Entry
    words: str
    change: int  # to what the fund holds
    night: Night | None
    date: date


def shown_funds(club: Club, only: int | None = None) -> list[ShownFund]:
    funds, roster = counted_funds(club), Roster(club)
    return [
        ShownFund(fund, fund.holds, roster[fund.holder_id], hand_to_beat(fund, roster))
        for fund in (funds if only is None else funds.filter(pk=only))
    ]


def latest_entries(fund: Fund) -> QuerySet[Entry]:
    """The last version of each, removed ones included, newest first."""
    later = Entry.objects.filter(original=OuterRef("first"), pk__gt=OuterRef("pk"))
    entries = fund.entries.annotate(first=Coalesce("original", "pk", output_field=BigIntegerField()))
    latest = entries.exclude(Exists(later)).order_by("-first")
    return latest.select_related("table__night", "voided_by", "remark").prefetch_related("postings")


def shown_entries(club: Club, entries: Iterable[Entry]) -> list[ShownEntry]:
    roster, shown = Roster(club), []
    for entry in entries:
        night = entry.table.night if entry.table else None
        day = night.date if night else club.date_at(entry.at or entry.logged_at)
        words = fund_words(entry, roster, club.unit)
        shown.append(ShownEntry(entry, words, change_in_fund(entry.kind, entry.amount), night, day))
    return shown
