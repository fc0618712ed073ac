"""The routes for exports. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.exports import api, views
from tracker.web.api import CLUB_PREFIX

site_pages = [
    path("clubs/import/", views.import_club, name="bring-club"),
]

club_pages = [
    path("exports/club/", views.whole_club, name="export-club"),
    path("exports/<slug:table>.<slug:kind>", views.table, name="export"),
]

router = SimpleRouter(use_regex_path=False)
router.register(CLUB_PREFIX, api.Exports, "api-exports")
router.register("clubs", api.ClubImports, "api-arrivals")
