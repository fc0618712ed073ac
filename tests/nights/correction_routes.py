"""The rows of the correction pages in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import SCORER, form
from tracker.ledger.models import Kind
from tracker.nights.changes import Add
from tracker.nights.services import corrections
from tracker.nights.sheet import NightSheet


def prepare(w):
    w.corrected = w.story.played(Ana=5, Ben=-5)
    w.correction = corrections.correct(
        w.story.by, w.corrected, [Add(Kind.LOAN, w.story.player("Ana"), other=w.story.player("Ben"), amount=500)]
    )
    w.corrected_sheet = NightSheet(w.corrected)


def pages(w):
    night = f"/clubs/{w.club}/nights/{w.corrected.pk}/"
    counts = {f"count_{row.seat.pk}": row.cashed // 100 for row in w.corrected_sheet.rows}
    loan = {"player": w.correction.player_id, "other": w.correction.payee_id, "amount": "5"}
    loan["previewed"] = w.corrected_sheet.revision
    return [
        *form(f"{night}correct/", SCORER, SCORER, counts | {"revision": w.corrected_sheet.revision}),
        *form(f"{night}correct/add/loan/", SCORER, SCORER, loan),
        *form(f"{night}entries/{w.correction.pk}/", SCORER, SCORER, loan),
        ("POST", f"{night}correct/{w.correction.pk}/undo/", SCORER, {}),
    ]
