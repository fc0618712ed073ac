"""The routes for hands. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.hands import api, logger_urls
from tracker.hands.views import quick, stored
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/hands/<int:pk>/", stored.of_shared_night, name="watch-hand"),
    path("h/<str:token>/", stored.shared, name="shared-hand"),
]

club_pages = [
    path("hands/", stored.hands, name="hands"),
    path("hands/export/", stored.export, name="export-hands"),
]

night_pages = [
    path("won/", quick.winners, name="winners"),
    path("showdown/", quick.showdown, name="showdown"),
    path("calculator/", quick.calculator, name="calculator"),
    *logger_urls.night_pages,
    path("hands/<int:pk>/", stored.hand, name="hand"),
    path("hands/<int:pk>/change/", stored.change, name="change-hand"),
    path("hands/<int:pk>/void/", stored.void, name="void-hand"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{NIGHT_PREFIX}/hints", api.Hints, "api-hints")
router.register(f"{NIGHT_PREFIX}/hands", api.Hands, "api-hands")
router.registry.extend(logger_urls.router.registry)
router.register(f"{CLUB_PREFIX}/hands", api.AllHands, "api-all-hands")
