"""The routes for the bankroll. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.bankroll import api, views
from tracker.bankroll.models import Type

pages = [
    path("", views.overview, name="bankroll"),
    path("lines/", views.lines, name="bankroll-lines"),
    *(path(f"new-{each}/", views.new_entry, {"type_": each}, name=f"bankroll-{each}") for each in Type.values),
    path("entries/<int:pk>/", views.entry, name="bankroll-entry"),
    path("entries/<int:pk>/remove/", views.remove_entry, name="bankroll-remove"),
    path("entries/<int:pk>/restore/", views.restore_entry, name="bankroll-restore"),
    path("removed/", views.removed, name="bankroll-removed"),
    path("entries/<int:pk>/twin/", views.answer_twin, name="bankroll-twin"),
    path("limit/", views.limit, name="bankroll-limit"),
    path("decimals/<str:currency>/", views.decimals, name="bankroll-decimals"),
    path("imports/", views.imports, name="bankroll-imports"),
    path("imports/<int:pk>/undo/", views.undo_import, name="bankroll-undo"),
    path("imports/<int:pk>/restore/", views.restore_import, name="bankroll-restore-import"),
]

router = SimpleRouter(use_regex_path=False)
router.register("", api.Bankroll, "api-bankroll")
router.register("entries", api.Entries, "api-bankroll-entries")
router.register("limits", api.Limits, "api-bankroll-limits")
router.register("decimals", api.AssumedDecimals, "api-bankroll-decimals")
router.register("imports", api.Imports, "api-bankroll-imports")

api_routes = [
    path("", api.Bankroll.as_view({"get": "overview"}, basename="api-bankroll"), name="api-bankroll"),
    *router.urls,
]
