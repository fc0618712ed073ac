"""The routes of the pages around a table: lists, options and corrections."""

from django.urls import path

from tracker.nights.views import corrections, details, lists, options

club_pages = [
    path("nights/", lists.nights, name="nights"),
    path("nights/new/", lists.start, name="start-night"),
    path("nights/past/", lists.past, name="past-night"),
]

night_pages = [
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
