"""The report on an import of hands, with any differences between a night's hands and its booked results."""

from typing import Any

from django.db.models import Count

from tracker.hands.models import LISTED
from tracker.imports.hand_services import JOB
from tracker.imports.models import HandBatch, HandStage, Money, Tally
from tracker.jobs.services import is_failing
from tracker.nights.models import State
from tracker.nights.sheet import NightSheet


def _compared(tally: Tally, sheet: NightSheet | None = None) -> dict[str, Any]:
    differences = []
    if tally.nets is not None and not (tally.made and sheet is None):
        sheet = sheet or NightSheet(tally.night)
        book, hands = dict(sheet.results), sheet.roster.add_up((int(pk), net) for pk, net in tally.nets.items())
        rows = [
            {"player": player, "book": book.get(player, 0), "hands": hands.get(player, 0)} for player in book | hands
        ]
        differences = [row for row in rows if row["book"] != row["hands"]]
    return {"tally": tally, "differences": differences}


def for_night(sheet: NightSheet) -> dict[str, Any] | None:
    """Compare the night's booked results with the imported log that has the most hands."""
    tally = sheet.night.tallies.filter(nets__isnull=False).order_by("hands").last()
    return _compared(tally, sheet) if tally else None


def _answered_otherwise(batch: HandBatch) -> HandBatch | None:
    """An earlier import that made a night of these same hands, with another answer about money."""
    if not batch.repeats:
        return None
    joined = batch.tallies.filter(made=False, night__booking=None).values("night")
    makers = batch.club.hand_batches.filter(tallies__night__in=joined, tallies__made=True).exclude(pk=batch.pk)
    same = (
        makers.filter(money=batch.money)
        if batch.money == Money.NONE
        else makers.filter(money=batch.money, cents=batch.cents)
    )
    return makers.exclude(pk__in=same).first()


def advice_on_money(earlier: HandBatch) -> str:
    answer = Money(earlier.money).label.partition(":")[0]
    return (
        f"These hands were imported before as “{answer}”, and that answer stands. "
        "To change it, undo that import on the site’s Import page, and then import the files again."
    )


def report(batch: HandBatch) -> dict[str, Any]:
    if batch.stage == HandStage.WAITING:
        return {"verdicts": {}, "nights": [], "warnings": [], "failing": is_failing(JOB, str(batch.pk))}
    hands = batch.club.hands.filter(LISTED, origin__startswith=batch.tag)
    verdicts = dict(hands.values_list("verdict").annotate(Count("pk")).order_by("-verdict"))
    tallies = batch.tallies.exclude(night__state=State.DISCARDED).select_related("night")
    earlier = _answered_otherwise(batch)
    return {
        "verdicts": verdicts,
        "stored": sum(verdicts.values()),
        "nights": [_compared(tally) for tally in tallies],
        "earlier": earlier,
        "warnings": [advice_on_money(earlier)] if earlier else [],
    }
