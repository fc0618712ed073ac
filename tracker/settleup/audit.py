"""What `homegame check` verifies about a club's plans."""

from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.jobs.services import is_pending
from tracker.settleup.services import plans
from tracker.settleup.tabs import settling


def rebuild_faults(club: Club) -> Iterator[str]:
    now = settling(club)
    for tab in now.tabs:
        whose = f"The plan for {tab.night}" if tab.night else "The plan"
        if not tab.ready and not is_pending(plans.JOB, str(club.pk)):
            yield f"{whose} does not clear the balances."
        if any(each.left < 0 for each in tab.lines):
            yield f"{whose} has a line that is overpaid."
        # A plan stays put once it is being paid, so only one that is untouched must be as short as a new one.
        plan = tab.lines[0].line.plan if tab.lines else None
        if plan and plan.minimal and not plan.lines.filter(payments__isnull=False).exists():
            fresh = now.terms.plan(tab.balances, tab.table_id)
            if len(fresh.transfers) < len(tab.lines):
                yield f"{whose} has {len(tab.lines)} payments, where {len(fresh.transfers)} would do."
