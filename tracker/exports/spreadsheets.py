"""The nights, the book and the standings, as rows."""

from collections import Counter
from collections.abc import Callable, Iterator
from zoneinfo import ZoneInfo

from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.ledger.details import PURCHASES, WITHDRAWALS
from tracker.ledger.models import Account, Kind, Posting
from tracker.ledger.queries import balances, in_force, results_by_table
from tracker.nights.models import State
from tracker.stats.standings import build_standings
from tracker.web.spreadsheets import Cell, Spreadsheet


def nights(club: Club) -> Spreadsheet:
    """A row for each player at each closed night. The import reads this back."""
    results, money = results_by_table(club), club.unit.decimal
    entries = in_force(club.entries.filter(kind__in=[*PURCHASES, *WITHDRAWALS, Kind.BOUNTY, Kind.PRIZE]))
    found = list(entries.values_list("table", "player", "payee", "kind", "amount"))
    roster, totals = Roster(club), Counter[tuple[int, int, str]]()
    for table_id, player_id, seller_id, kind, amount in found:
        totals[table_id, roster[player_id].pk, Kind.BUY_IN if kind in PURCHASES else Kind.CASH_OUT] += amount
        if kind == Kind.CHIPS_BOUGHT:
            totals[table_id, roster[seller_id].pk, Kind.CASH_OUT] += amount
    # A fund's money is in no result, so it is in no cash-out either.
    of_funds = in_force(club.entries.filter(kind__in=[Kind.FUND_CUT, Kind.FUND_SHARES]))
    parts = Posting.objects.filter(entry__in=of_funds, account=Account.PLAY)
    for table_id, player_id, amount in parts.values_list("entry__table", "player", "amount"):
        totals[table_id, roster[player_id].pk, Kind.CASH_OUT] += amount

    def rows() -> Iterator[list[Cell]]:
        for night in club.nights.exclude(state=State.DISCARDED).order_by("date", "pk"):
            for player, result in results.get(night.table_id, {}).items():
                # While a night is reopened, its last results stand but its entries may be half changed.
                sides = (totals[night.table_id, player.pk, kind] for kind in (Kind.BUY_IN, Kind.CASH_OUT))
                yield [
                    night.pk,
                    night.date,
                    player.name,
                    *(money(n) if night.buy_ins_known and not night.is_open else None for n in sides),
                    money(result),
                ]

    return Spreadsheet("Nights", ["Night", "Date", "Player", "Buy-in", "Cash-out", "Result"], rows())


def book(club: Club) -> Spreadsheet:
    """A row for each posting, so that each entry's amounts sum to zero."""
    entries = club.entries.filter(pk__lte=club.entries.values_list("pk", flat=True).last() or 0)
    roster, zone = Roster(club), ZoneInfo(club.time_zone)
    by_table = {night.table_id: night for night in club.nights.all()}

    def rows() -> Iterator[list[Cell]]:
        whole = entries.select_related("logged_by", "voided_by", "remark").prefetch_related("postings")
        for entry in whole.iterator(2000):
            night, at = by_table.get(entry.table_id or entry.towards_id or 0), entry.at and entry.at.astimezone(zone)
            day = night.date if night and entry.table_id else club.date_at(entry.at or entry.logged_at)
            head: list[Cell] = [entry.pk, day, at and f"{at:%H:%M}", night.pk if night else None, entry.kind]
            voided = entry.voided_by.pk if entry.voided else None
            tail: list[Cell] = [entry.latest_note, entry.voids_id, voided, str(entry.logged_by or "")]
            postings = sorted(entry.postings.all(), key=lambda posting: posting.pk)
            for each in postings:
                name = roster[each.player_id].name if each.player_id else None
                yield [*head, each.account, name, club.unit.decimal(each.amount), *tail]
            if not postings:
                yield [*head, None, None, None, *tail]

    header = ["Entry", "Date", "Time", "Night", "Kind", "Account", "Player", "Amount"]
    return Spreadsheet("Book", [*header, "Note", "Voids", "Voided by", "Logged by"], rows())


def standings(club: Club) -> Spreadsheet:
    owed, money = {player.pk: amount for player, amount in balances(club).items()}, club.unit.decimal
    rows: list[list[Cell]] = [
        [row["name"], row["nights"], row["won"], money(row["result"]), money(owed.get(row["player"], 0))]
        for row in build_standings(club)
    ]
    return Spreadsheet("Standings", ["Player", "Nights", "Nights up", "Result", "Balance"], rows)


TABLES: dict[str, Callable[[Club], Spreadsheet]] = {"nights": nights, "book": book, "standings": standings}
