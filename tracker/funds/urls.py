"""The routes for funds. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.funds import api
from tracker.funds.views import entries, funds
from tracker.web.api import CLUB_PREFIX

club_pages = [
    path("funds/", funds.fund_list, name="funds"),
    path("funds/new/", funds.settings, name="new-fund"),
    path("funds/<int:pk>/", funds.fund_page, name="fund"),
    path("funds/<int:pk>/settings/", funds.settings, name="fund-settings"),
    path("funds/<int:pk>/new/<slug:action>/", entries.new_entry, name="new-fund-entry"),
    path("funds/<int:pk>/hands/<int:hand_id>/", funds.take_from_hand, name="take-high-hand"),
    path("funds/entries/<int:pk>/", entries.entry_page, name="fund-entry"),
    path("funds/entries/<int:pk>/remove/", entries.set_removed, {"removed": True}, name="remove-fund-entry"),
    path("funds/entries/<int:pk>/restore/", entries.set_removed, {"removed": False}, name="restore-fund-entry"),
    path("funds/high-hands/<int:pk>/remove/", funds.set_removed, {"removed": True}, name="remove-high-hand"),
    path("funds/high-hands/<int:pk>/restore/", funds.set_removed, {"removed": False}, name="restore-high-hand"),
]

night_pages = [
    path("funds/<int:pk>/", entries.levy, name="levy"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/funds", api.Funds, "api-funds")
router.register(f"{CLUB_PREFIX}/fund-entries", api.FundEntries, "api-fund-entries")
router.register(f"{CLUB_PREFIX}/high-hands", api.HighHands, "api-high-hands")
