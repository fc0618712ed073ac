"""The report on an import of hands, with any differences between a night's hands and its booked results."""

from typing import Any

from django.db.models import Count

from tracker.hands.models import LISTED
from tracker.imports.hand_services import JOB
from tracker.imports.models import HandBatch, HandStage, Tally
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


def report(batch: HandBatch) -> dict[str, Any]:
    if batch.stage == HandStage.WAITING:
        return {"verdicts": {}, "nights": [], "failing": is_failing(JOB, str(batch.pk))}
    hands = batch.club.hands.filter(LISTED, origin__startswith=batch.tag)
    verdicts = dict(hands.values_list("verdict").annotate(Count("pk")).order_by("-verdict"))
    tallies = batch.tallies.exclude(night__state=State.DISCARDED).select_related("night")
    return {"verdicts": verdicts, "stored": sum(verdicts.values()), "nights": [_compared(tally) for tally in tallies]}
