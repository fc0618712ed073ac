"""The routes for imports. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.imports import api, views
from tracker.web.api import CLUB_PREFIX

club_pages = [
    path("imports/", views.imports, name="imports"),
    path("imports/<int:pk>/", views.batch, name="import"),
    path("imports/<int:pk>/sheets/<int:number>/", views.sheet, name="import-sheet"),
    path("imports/<int:pk>/repeats/", views.repeats, name="import-repeats"),
    path("imports/<int:pk>/share-gaps/", views.share_gaps, name="import-gaps"),
    path("imports/<int:pk>/undo/", views.undo, name="undo-import"),
    path("hands/imports/", views.imports, name="hand-imports"),
    path("hands/imports/<int:pk>/", views.hand_import, name="hand-import"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/imports", api.Imports, "api-imports")
router.register(f"{CLUB_PREFIX}/hand-imports", api.HandImports, "api-hand-imports")
