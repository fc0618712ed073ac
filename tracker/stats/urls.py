"""The routes for the dashboards. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.stats import api
from tracker.stats.views import boards, recaps, seasons
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/recap/", recaps.shared, name="watch-recap"),
    path("n/<str:token>/recap/picture.svg", recaps.shared_picture, name="watch-recap-picture"),
]

club_pages = [
    path("standings/", boards.standings, name="standings"),
    path("standings/report.<slug:kind>", boards.export, name="export-report"),
    path("standings/players/<int:pk>/", boards.player, name="player-stats"),
    path("standings/players/<int:pk>/nights/", boards.nights, name="nights-behind"),
    path("standings/players/<int:pk>/hands/", boards.hands, name="hands-behind"),
    path("standings/seasons/", seasons.seasons, name="seasons"),
    path("standings/seasons/<int:pk>/", seasons.season, name="season"),
    path("standings/seasons/<int:pk>/end/", seasons.end, name="end-season"),
]

night_pages = [
    path("recap/", recaps.recap, name="recap"),
    path("recap/picture.svg", recaps.recap_picture, name="recap-picture"),
]

router = SimpleRouter(use_regex_path=False)
router.register(CLUB_PREFIX, api.Standings, "api-stats")
router.register(NIGHT_PREFIX, api.Recaps, "api-recaps")
router.register(f"{CLUB_PREFIX}/seasons", api.Seasons, "api-seasons")
