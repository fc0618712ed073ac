"""Storing plans: the job that follows every write, and planning afresh."""

from django.db import transaction

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Club, Role
from tracker.clubs.writes import Actor, lock_club, writes
from tracker.nights.models import Night
from tracker.settleup import mail
from tracker.settleup.models import Checkpoint, Line, Plan
from tracker.settleup.planner import Planner
from tracker.settleup.replanning import Replacement, draft, previous_if_it_holds, replacement_for
from tracker.settleup.tabs import Tab, read_tabs, unchecked_tabs

JOB = "plan"


def refresh_plan(club: Club) -> None:
    """Replace the plans that no longer hold. It reads only the running tab and those that have changed."""
    # These are read first, so that a write during this run is checked by the next.
    version, last_entry_id = club.version, _last_entry_id(club)
    planner = Planner(club)
    unchecked = unchecked_tabs(planner)
    tabs = read_tabs(planner, None if unchecked is None else unchecked | {None}).tabs
    # The search is outside the lock, so that it holds up no rebuy.
    outdated = [(tab, replacement_for(tab, planner)) for tab in tabs if not tab.ready]
    if unchecked == set() and not outdated:
        return
    with transaction.atomic():
        lock_club(club)
        now = read_tabs(Planner(club), [tab.table_id for tab, _ in outdated])
        if now.planner.club_digest() != planner.club_digest() or now.tabs != [tab for tab, _ in outdated]:
            return  # another run has stored a plan, or a write has come, which queues this job again
        for tab, replacement in outdated:
            _make_current(tab, replacement, last_entry_id)
        holding = [tab.plan.pk for tab in tabs if tab.ready and tab.plan]
        Plan.objects.filter(pk__in=holding).update(last_entry_id=last_entry_id)
        reached = {"version": version, "last_entry_id": last_entry_id, "options_digest": planner.club_digest()}
        Checkpoint.objects.update_or_create(club=club, defaults=reached)
        mail.send_soon(club)


def check_all_next_time(club: Club) -> None:
    Checkpoint.objects.filter(club=club).delete()


def _last_entry_id(club: Club) -> int:
    return club.entries.values_list("pk", flat=True).last() or 0


def _make_current(tab: Tab, replacement: Replacement, last_entry_id: int) -> Plan:
    plan = replacement.plan
    Plan.objects.filter(club=plan.club_id, table=tab.table_id, current=True).update(current=False)
    plan.current, plan.last_entry_id = True, last_entry_id
    plan.save()
    Line.objects.bulk_create(replacement.new_lines)
    return plan


def _tab_of(planner: Planner, plan: Plan) -> Tab:
    [tab] = read_tabs(planner, [plan.table_id]).tabs
    if tab.plan != plan or not tab.ready:
        raise ConflictError("The plan has changed since you looked, so it was left as it is.")
    return tab


@writes(Role.SCORER)
def plan_afresh(by: Actor, night: Night | None = None, seen: Plan | None = None) -> Plan | None:
    """Replace the `seen` plan, or that of a night's tab, or else every plan, by the fewest payments.

    A plan that cannot be shortened stays. Returns the last new plan, if there is one.
    """
    planner, made = Planner(by.club), None
    tabs = [_tab_of(planner, seen)] if seen else read_tabs(planner, [night.table.tab] if night else None).tabs
    for tab in tabs:
        fresh = planner.plan(tab.balances, tab.table_id)
        if not tab.ready or len(fresh.transfers) < len(tab.lines):
            made = _make_current(tab, draft(tab, planner, fresh, bool(tab.unpaid)), _last_entry_id(by.club))
    return made


@writes(Role.SCORER)
def undo_plan_afresh(by: Actor, plan: Plan) -> Plan:
    """Go back to the plan that this one replaced."""
    planner = Planner(by.club)
    tab = _tab_of(planner, plan)
    earlier = previous_if_it_holds(tab, planner)
    if earlier is None:
        raise ConflictError("The earlier plan does not fit the balances any more, so this one stays.")
    return _make_current(tab, Replacement(earlier, []), _last_entry_id(by.club))
