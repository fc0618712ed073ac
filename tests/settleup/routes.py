"""The rows of `tracker.settleup` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import MEMBER, OWNER, SCORER, SIDES, form
from tests.story import run_jobs
from tracker.settleup.services.costs import add_expense, void_expense
from tracker.settleup.services.options import add_pair
from tracker.settleup.services.payments import pay, void_payment


def prepare(w):
    story, by = w.story, w.story.by
    meg, ana = story.player("Meg"), story.player("Ana")
    w.confirmed_payment = pay(by, meg, ana, 50).pk
    w.removed_cost = void_expense(by, add_expense(by, "Beer", ana, 100, [ana])).pk
    w.payment = pay(story.side_of(story.player("Meg")), story.player("Meg"), story.player("Ana"), 100).pk
    w.undone_payment = void_payment(by, pay(by, meg, ana, 25)).pk
    story.settle_by(pay_links=True)
    w.pair = add_pair(by, story.player("Sam"), story.player("Guest"), "apart").pk
    w.cost = add_expense(by, "Pizza", story.player("Ana"), 100, [story.player("Ana")]).pk
    run_jobs()  # the hand import finishes before the plan is made
    w.plan = _replace_plan_by_a_copy(story).pk
    state = next(each for each in story.lines if (each.line.payer, each.line.payee) == (meg, ana))
    w.line, w.left = state.line.pk, state.left


def _replace_plan_by_a_copy(story):
    """As after planning afresh, so that there is an earlier plan to go back to."""
    earlier = story.club.plans.get(current=True, table=None)
    story.club.plans.filter(pk=earlier.pk).update(current=False)
    plan = story.club.plans.create(
        current=True, previous=earlier, minimal=False, terms=earlier.terms, rest=earlier.rest
    )
    for line in earlier.lines.all():
        plan.lines.create(club=story.club, payer=line.payer, payee=line.payee, amount=line.amount)
    return plan


def pages(w):
    club = f"/clubs/{w.club}/"
    night = f"{club}nights/{w.night}/"
    cost = {"what": "Pizza", "amount": "9", "payer": w.ana, f"in_{w.meg}": "on"}
    return [
        *form(f"{club}settle-up/options/", OWNER, OWNER, {"nightly": "yes", "round_to": 5}),
        *form(f"{club}settle-up/expenses/new/", SCORER, SCORER, cost),
        *form(f"{night}expense/", SCORER, SCORER, cost),
        *form(f"{club}plan/{w.line}/", MEMBER, SIDES, {"left": w.left, "amount": "1"}),
        *form(f"{club}players/{w.meg}/handles/", {"member"}, {"member"}, {"venmo": "meg-made-up"}),
        *form(f"{club}settle-up/expenses/{w.cost}/", MEMBER, SCORER, cost),
        ("GET", f"{club}payments/{w.payment}/void/", SIDES, None),
        ("POST", f"{club}payments/{w.undone_payment}/restore/", SIDES, {}),
        ("POST", f"{club}settle-up/expenses/{w.removed_cost}/restore/", SCORER, {}),
        ("POST", f"{club}plans/{w.plan}/afresh/", SCORER, {}),
        ("GET", f"{club}payments/", MEMBER, None),
        ("GET", f"{club}plan/", MEMBER, None),
        *(("GET", club + path, MEMBER, None) for path in ("settle-up/", "settle-up/expenses/")),
        ("GET", f"{club}players/{w.meg}/statement/", MEMBER, None),
        ("POST", f"{club}plan/{w.line}/pay/", SIDES, {"left": w.left}),
        ("POST", f"{club}payments/{w.payment}/void/", SIDES, {}),
        ("POST", f"{club}payments/{w.payment}/answer/", OWNER, {}),
        ("POST", f"{club}settle-up/", SIDES, {"payer": w.meg, "payee": w.ana, "amount": "1"}),
        ("POST", f"{club}settle-up/pairs/", OWNER, {"first": w.ana, "second": w.meg, "bond": "wallet"}),
        ("POST", f"{club}settle-up/pairs/{w.pair}/remove/", OWNER, {}),
        ("POST", f"{club}settle-up/expenses/{w.cost}/undo/", SCORER, {}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    cost = {"what": "Pizza", "payer": w.ana, "amount": "9", "among": [w.meg]}
    return [
        *(("GET", club + path, MEMBER, None) for path in ("plan/", "payments/")),
        ("GET", f"{club}expenses/", MEMBER, None),
        *(("GET", f"{club}plan/{path}/", MEMBER, None) for path in ("options", "pairs", f"lines/{w.line}")),
        *((method, f"{club}players/{w.guest}/handles/", SCORER, None) for method in ("GET", "PATCH")),
        *(("POST", f"{club}payments/{w.payment}/{path}/", OWNER, {}) for path in ("confirm", "dispute")),
        ("GET", f"{club}players/{w.meg}/statement/", MEMBER, None),
        ("POST", f"{club}expenses/", SCORER, cost),
        ("POST", f"{club}expenses/{w.cost}/void/", SCORER, {}),
        ("POST", f"{club}expenses/{w.cost}/change/", SCORER, cost),
        ("POST", f"{club}expenses/{w.removed_cost}/restore/", SCORER, {}),
        ("POST", f"{club}payments/{w.undone_payment}/restore/", SIDES, {}),
        ("POST", f"{club}payments/{w.undone_payment}/acknowledge/", OWNER, {}),
        ("POST", f"{club}payments/{w.confirmed_payment}/retract/", OWNER, {}),
        ("POST", f"{club}plan/afresh/", SCORER, {}),
        ("POST", f"{club}plan/afresh/undo/", SCORER, {}),
        ("PATCH", f"{club}plan/options/", OWNER, {"banker": w.ana}),
        ("POST", f"{club}plan/pairs/", OWNER, {"first": w.ana, "second": w.meg, "bond": "wallet"}),
        ("DELETE", f"{club}plan/pairs/{w.pair}/", OWNER, None),
        ("POST", f"{club}plan/lines/{w.line}/pay/", SIDES, None),
        ("POST", f"{club}plan/lines/{w.line}/forgive/", OWNER, None),
        ("POST", f"{club}payments/", SIDES, {"payer": w.meg, "payee": w.ana, "amount": "1"}),
        ("POST", f"{club}payments/{w.payment}/void/", SIDES, {}),
    ]
