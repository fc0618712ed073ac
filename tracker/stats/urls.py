"""The routes for the dashboards. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.stats import api, season_api
from tracker.stats.views import boards, recaps, seasons
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/recap/", recaps.shared, name="watch-recap"),
    path("n/<str:token>/recap/picture.svg", recaps.shared_picture, name="watch-recap-picture"),
    path("season/<str:token>/", seasons.shared, name="watch-season"),
    path("season/<str:token>/picture.svg", seasons.shared_picture, name="watch-season-picture"),
]

club_pages = [
    path("standings/", boards.standings, name="standings"),
    path("standings/report.<slug:kind>", boards.export, name="export-report"),
    path("standings/league.<slug:kind>", boards.export_league, name="export-league"),
    path("standings/players/<int:pk>/", boards.player, name="player-stats"),
    path("standings/players/<int:pk>/nights/", boards.nights, name="nights-behind"),
    path("standings/players/<int:pk>/hands/", boards.hands, name="hands-behind"),
    path("standings/seasons/", seasons.seasons, name="seasons"),
    path("standings/seasons/<int:pk>/", seasons.season, name="season"),
    path("standings/seasons/<int:pk>/end/", seasons.end, name="end-season"),
    path("standings/seasons/<int:pk>/reopen/", seasons.reopen, name="reopen-season"),
    path("standings/seasons/<int:pk>/share/", seasons.share, name="share-season"),
    path("standings/seasons/<int:pk>/final/", seasons.final, name="season-final"),
    path("standings/seasons/<int:pk>/final/picture.svg", seasons.picture, name="season-picture"),
    path("standings/seasons/<int:pk>/awards/<int:award_id>/remove/", seasons.remove_award, name="remove-award"),
]

night_pages = [
    path("recap/", recaps.recap, name="recap"),
    path("recap/picture.svg", recaps.recap_picture, name="recap-picture"),
]

router = SimpleRouter(use_regex_path=False)
router.register(CLUB_PREFIX, api.Standings, "api-stats")
router.register(NIGHT_PREFIX, api.Recaps, "api-recaps")
router.register(f"{CLUB_PREFIX}/seasons", season_api.Seasons, "api-seasons")
