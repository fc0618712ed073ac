"""The routes for tournaments. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.tournaments import api, views
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/clock/", views.shared_clock, name="watch-clock"),
]

club_pages = [
    path("nights/tournament/", views.new, name="new-tournament"),
]

night_pages = [
    path("tournament/", views.act, name="tournament-tap"),
    path("tournament/terms/", views.terms, name="terms"),
    path("tournament/levels/", views.levels, name="levels"),
    path("tournament/prizes/", views.prizes, name="prizes"),
    path("tournament/out/", views.busts, name="busts"),
    path("tournament/deal/", views.deal, name="tournament-deal"),
    path("clock/", views.clock, name="clock"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/tournaments", api.NewTournaments, "api-tournaments")
router.register(f"{CLUB_PREFIX}/schedules", api.Schedules, "api-schedules")
router.register(NIGHT_PREFIX, api.Tournaments, "api-tournament")
