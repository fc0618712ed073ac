"""The routes for settling up. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.settleup import api
from tracker.settleup.views import costs, options, people, plan
from tracker.web.api import CLUB_PREFIX

club_pages = [
    path("settle-up/", plan.settle_up, name="settle-up"),
    path("settle-up/options/", options.options, name="plan-options"),
    path("settle-up/pairs/", options.add_pair, name="add-pair"),
    path("settle-up/pairs/<int:pk>/remove/", options.remove_pair, name="remove-pair"),
    path("settle-up/expenses/", costs.expenses, name="expenses"),
    path("settle-up/expenses/new/", costs.new_expense, name="new-expense"),
    path("settle-up/expenses/<int:pk>/undo/", costs.undo_expense, name="undo-expense"),
    path("settle-up/expenses/<int:pk>/", costs.expense, name="expense"),
    path("settle-up/expenses/<int:pk>/restore/", costs.restore_expense, name="restore-expense"),
    path("plans/<int:pk>/afresh/", plan.plan_afresh, name="plan-afresh"),
    path("payments/", plan.payment_list, name="payments"),
    path("payments/<int:pk>/restore/", plan.restore_payment, name="restore-payment"),
    path("plan/", plan.plan, name="plan"),
    path("plan/<int:pk>/", plan.line, name="line"),
    path("plan/<int:pk>/pay/", plan.pay_line, name="pay-line"),
    path("payments/<int:pk>/answer/", plan.answer_payment, name="answer-payment"),
    path("payments/<int:pk>/void/", plan.void_payment, name="void-payment"),
    path("players/<int:pk>/statement/", people.statement, name="statement"),
    path("players/<int:pk>/handles/", people.handles, name="handles"),
]

night_pages = [
    path("expense/", costs.new_expense, name="night-expense"),
]

router = SimpleRouter(use_regex_path=False)
router.register(CLUB_PREFIX, api.Plans, "api-settle-up")
router.register(f"{CLUB_PREFIX}/payments", api.Payments, "api-payments")
router.register(f"{CLUB_PREFIX}/plan/pairs", api.Pairs, "api-pairs")
router.register(f"{CLUB_PREFIX}/expenses", api.Expenses, "api-expenses")
router.register(f"{CLUB_PREFIX}/players", api.People, "api-people")
