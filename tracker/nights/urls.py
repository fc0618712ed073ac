"""The routes for nights. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.nights import api
from tracker.nights.views import details, ending, lists, table
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/", table.watch, name="watch"),
]

club_pages = [
    path("nights/", lists.nights, name="nights"),
    path("nights/new/", lists.start, name="start-night"),
    path("nights/past/", lists.past, name="past-night"),
]

night_pages = [
    path("", table.night, name="night"),
    path("seats/", table.sit_down, name="sit-down"),
    path("seats/<int:pk>/", table.change_seat, name="change-seat"),
    path("seats/<int:pk>/buy-in/", table.buy_in, name="buy-in"),
    path("seats/<int:pk>/cash-out/", table.cash_out, name="cash-out"),
    path("seats/<int:pk>/settle/", table.settle_now, name="settle-now"),
    path("seats/<int:pk>/guest/", details.guest, name="guest"),
    path("seats/<int:pk>/leave/", table.leave, name="leave"),
    path("entries/<int:pk>/undo/", table.undo, name="undo"),
    path("entries/<int:pk>/note/", details.note, name="note"),
    path("deal/", table.deal, name="deal"),
    path("share/", ending.share, name="share-night"),
    path("count/", ending.count, name="count"),
    path("close/", ending.close, name="close"),
    path("reopen/", ending.reopen, name="reopen"),
    path("options/", ending.options, name="night-options"),
    path("discard/", ending.discard, name="discard"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/nights", api.Nights, "api-nights")
router.register(f"{NIGHT_PREFIX}/seats", api.Seats, "api-seats")
router.register(f"{NIGHT_PREFIX}/entries", api.NightEntries, "api-feed")
