"""What `homegame check` verifies about a club's plans and payments."""

from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.jobs.services import is_pending
from tracker.settleup.services import plans
from tracker.settleup.tabs import settling


def club_faults(club: Club) -> Iterator[str]:
    current = list(club.plans.filter(current=True).values_list("table", flat=True))
    if len(current) > len(set(current)):
        yield "A tab has more than one current plan."
    for payment in club.payments.filter(undo_unseen=True, entry__voided_by=None):
        yield f"{payment} is shown to its payee as undone, but still counts."


def rebuild_faults(club: Club) -> Iterator[str]:
    now = settling(club)
    for tab in now.tabs:
        name = f"The plan for {tab.night}" if tab.night else "The plan"
        if not tab.ready and not is_pending(plans.JOB, str(club.pk)):
            yield f"{name} does not clear the balances."
        if any(each.left < 0 for each in tab.lines):
            yield f"{name} has a line that is overpaid."
        # Paying a line moves no other, so only a plan with no payments yet must be as short as a fresh one.
        if tab.plan and tab.minimal and not tab.plan.lines.filter(payments__isnull=False).exists():
            fresh = now.planner.plan(tab.balances, tab.table_id)
            if len(fresh.transfers) < len(tab.lines):
                yield f"{name} has {len(tab.lines)} payments, where {len(fresh.transfers)} would do."
