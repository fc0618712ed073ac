"""The routes for nights. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.nights import api, record_urls
from tracker.nights.views import table, taps
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/", table.watch, name="watch"),
]

club_pages = record_urls.club_pages

night_pages = [
    path("", table.night, name="night"),
    path("taps/", taps.queued_tap, name="taps"),
    path("seats/", taps.sit_down, name="sit-down"),
    path("seats/<int:pk>/", taps.change_seat, name="change-seat"),
    path("seats/<int:pk>/buy-in/", taps.buy_in, name="buy-in"),
    path("seats/<int:pk>/cash-out/", taps.cash_out, name="cash-out"),
    path("seats/<int:pk>/leave/", taps.leave, name="leave"),
    path("entries/<int:pk>/undo/", taps.undo, name="undo"),
    path("entries/<int:pk>/undo-write/", taps.take_back, name="undo-write"),
    path("deal/", taps.deal, name="deal"),
    path("count/", taps.count, name="count"),
    path("close/", taps.close, name="close"),
    *record_urls.night_pages,
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/nights", api.Nights, "api-nights")
router.register(f"{NIGHT_PREFIX}/seats", api.Seats, "api-seats")
router.register(f"{NIGHT_PREFIX}/entries", api.NightEntries, "api-feed")
