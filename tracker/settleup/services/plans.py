from collections import Counter

from django.db import transaction

from tracker.clubs.models import Club
from tracker.clubs.writes import lock_club
from tracker.settleup import mail
from tracker.settleup.models import Line, Plan
from tracker.settleup.planner import Planner
from tracker.settleup.tabs import Tab, people_in, settling

JOB = "plan"


def refresh_plan(club: Club) -> None:
    """Make a new plan for each tab whose stored one no longer holds."""
    before = settling(club)
    # The search is outside the lock, so that it holds up no rebuy.
    drafted = [(tab, *_draft(tab, before.terms)) for tab in before.tabs if not tab.ready]
    if drafted:
        with transaction.atomic():
            lock_club(club)
            now = settling(club).tabs
            for tab, plan, lines in drafted:
                if tab in now:  # or else another run has stored a plan, or a write has asked for this job again
                    plan.save()
                    Line.objects.bulk_create(lines)
    mail.send_soon(club)


def _draft(tab: Tab, terms: Planner) -> tuple[Plan, list[Line]]:
    found = terms.plan(tab.balances, tab.table_id)
    plan = Plan(club=terms.club, table_id=tab.table_id, minimal=found.minimal)
    rest, lines = Counter(tab.balances), []
    for each in sorted(found.transfers, key=lambda each: (each.payer.key, -each.amount)):
        rest[each.payer] += each.amount
        rest[each.payee] -= each.amount
        unwanted = not terms.may_deal(each.payer, each.payee)
        lines.append(Line(club=terms.club, plan=plan, unwanted=unwanted, **vars(each)))
    plan.rest = {player.pk: amount for player, amount in rest.items() if amount}
    plan.terms = terms.digest(people_in(lines))
    return plan, lines
