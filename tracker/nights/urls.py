"""The routes for nights. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.nights import api
from tracker.nights.views import corrections, details, lists, options, table, taps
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
    path("entries/<int:pk>/", corrections.change_entry, name="change-entry"),
    path("correct/", corrections.correct, name="correct-night"),
    path("correct/add/<slug:kind>/", corrections.add_entry, name="add-entry"),
    path("correct/<int:pk>/undo/", corrections.undo, name="undo-correction"),
    path("seats/<int:pk>/guest/", details.guest, name="guest"),
    path("entries/<int:pk>/note/", details.note, name="note"),
    path("share/", options.share, name="share-night"),
    path("reopen/", corrections.reopen, name="reopen"),
    path("options/", options.options, name="night-options"),
    path("discard/", options.discard, name="discard"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/nights", api.Nights, "api-nights")
router.register(f"{NIGHT_PREFIX}/seats", api.Seats, "api-seats")
router.register(f"{NIGHT_PREFIX}/entries", api.NightEntries, "api-feed")
