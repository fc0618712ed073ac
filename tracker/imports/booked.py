"""Loads what a club's book already holds, for the duplicate check."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Q, Sum

from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.imports.models import Booking, Stage, Tally
from tracker.imports.readers.choices import KINDS, Kind
from tracker.imports.readers.duplicates import ComparableItem, Results
from tracker.ledger import models as ledger
from tracker.ledger.queries import in_force
from tracker.nights.models import NOT_DISCARDED

_COUNTED = (ledger.Kind.BUY_IN, ledger.Kind.CASH_OUT, ledger.Kind.CHIPS_BOUGHT, ledger.Kind.CHIPS_OFF)
Amounts = list[tuple[int, int]]  # by player id


def already_booked(club: Club, roster: Roster, days: Sequence[date]) -> list[ComparableItem]:
    """Return every night, imported entry and payment. Results are loaded only for nights within a day of `days`."""

    def results(amounts: Amounts) -> Results:
        totals = roster.add_up(amounts).items()
        return {player.key: Decimal(amount).scaleb(-club.unit.digits) for player, amount in totals if amount}

    imported = Booking.objects.filter(source__batch__club=club, source__batch__stage=Stage.DONE)
    bookings = {each.night_id: each for each in imported.exclude(night=None)}
    logs = Tally.objects.filter(batch__club=club, made=True, nets__isnull=False)
    log_game_ids = dict(logs.values_list("night", "game_id"))
    counted, final = _results_by_table(club, days)
    found = []
    for night in club.nights.filter(NOT_DISCARDED).order_by("date", "pk"):
        # A sheet may have a night's results from before its gap was shared, or from after.
        readings = [results(counted[night.table_id]), results(final[night.table_id])]
        known = ComparableItem(f"the night of {night}", Kind.NIGHT, night.date, readings, in_book=True)
        if night.pk in bookings:
            _add_import_details(known, bookings[night.pk])
        elif night.pk in log_game_ids:
            known.description, known.game_id, known.from_log = (
                f"{known.description}, from its log",
                log_game_ids[night.pk],
                True,
            )
        found.append(known)

    moved: defaultdict[int | None, Amounts] = defaultdict(list)
    postings = ledger.Posting.objects.filter(entry__club=club, entry__kind=ledger.Kind.OPENING)
    for entry_id, player_id, amount in postings.values_list("entry", "player", "amount"):
        moved[entry_id].append((player_id, amount))
    for booking in imported.filter(Q(entry=None) | Q(entry__voided_by=None), night=None):
        kind = Kind(booking.kind)
        description = f"the {KINDS[kind].lower()} from {booking.sheet_name}"
        found.append(
            _add_import_details(
                ComparableItem(description, kind, booking.date, [results(moved[booking.entry_id])], in_book=True),
                booking,
            )
        )

    payments = in_force(club.entries.filter(kind=ledger.Kind.PAYMENT))
    for payer, payee, amount, at in payments.values_list("player", "payee", "amount", "logged_at"):
        paid, description = (
            results([(payer, amount), (payee, -amount)]),
            f"a payment from {roster[payer]} to {roster[payee]}",
        )
        found.append(ComparableItem(description, Kind.PAYMENT, club.date_at(at), [paid], in_book=True))
    return found


def _add_import_details(known: ComparableItem, booking: Booking) -> ComparableItem:
    known.fingerprint, known.game_id, known.is_ledger = booking.fingerprint, booking.game_id, booking.from_ledger
    known.sheet, known.place = booking.sheet_name, booking.place
    return known


def _results_by_table(club: Club, days: Sequence[date]) -> tuple[defaultdict[int, Amounts], defaultdict[int, Amounts]]:
    """Results by table id: as counted, and with shared gaps and corrections."""
    counted: defaultdict[int, Amounts] = defaultdict(list)
    final: defaultdict[int, Amounts] = defaultdict(list)
    if days:
        around = club.entries.filter(table__night__date__range=(min(days) - timedelta(1), max(days) + timedelta(1)))
        entries = in_force(around.exclude(kind=ledger.Kind.CLOSING))
        postings = ledger.Posting.objects.filter(entry__in=entries, account=ledger.Account.PLAY)
        rows = postings.values_list("entry__table", "entry__kind", "player").annotate(total=Sum("amount"))
        for table_id, kind, player_id, total in rows:
            final[table_id].append((player_id, int(total)))
            if kind in _COUNTED:
                counted[table_id].append((player_id, int(total)))
    return counted, final
