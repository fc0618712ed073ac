"""The routes for nights. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.nights import api, record_urls
from tracker.nights.views import ending, table
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/", table.watch, name="watch"),
]

club_pages = record_urls.club_pages

night_pages = [
    path("", table.night, name="night"),
    path("seats/", table.sit_down, name="sit-down"),
    path("seats/<int:pk>/", table.change_seat, name="change-seat"),
    path("seats/<int:pk>/buy-in/", table.buy_in, name="buy-in"),
    path("seats/<int:pk>/cash-out/", table.cash_out, name="cash-out"),
    path("seats/<int:pk>/settle/", table.settle_now, name="settle-now"),
    path("seats/<int:pk>/leave/", table.leave, name="leave"),
    path("entries/<int:pk>/undo/", table.undo, name="undo"),
    path("deal/", table.deal, name="deal"),
    path("count/", ending.count, name="count"),
    path("close/", ending.close, name="close"),
    *record_urls.night_pages,
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/nights", api.Nights, "api-nights")
router.register(f"{NIGHT_PREFIX}/seats", api.Seats, "api-seats")
router.register(f"{NIGHT_PREFIX}/entries", api.NightEntries, "api-feed")
