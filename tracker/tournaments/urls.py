"""The routes for tournaments. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.tournaments import api
from tracker.tournaments.views import clock, corrections, ending, setup, taps
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/clock/", clock.shared_clock, name="watch-clock"),
]

club_pages = [
    path("nights/tournament/", setup.new, name="new-tournament"),
]

night_pages = [
    path("tournament/", taps.act, name="tournament-tap"),
    path("tournament/terms/", setup.terms, name="terms"),
    path("tournament/levels/", setup.levels, name="levels"),
    path("tournament/prizes/", setup.prizes, name="prizes"),
    path("tournament/out/", ending.busts, name="busts"),
    path("tournament/deal/", ending.deal, name="tournament-deal"),
    path("tournament/history/", corrections.history, name="tournament-history"),
    path("tournament/history/<int:pk>/", corrections.change_event, name="tournament-event"),
    path("tournament/history/add/<str:kind>/", corrections.add_event, name="tournament-add"),
    path("tournament/undo/<int:pk>/", corrections.undo, name="tournament-undo"),
    path("clock/", clock.clock, name="clock"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/tournaments", api.NewTournaments, "api-tournaments")
router.register(f"{CLUB_PREFIX}/schedules", api.Schedules, "api-schedules")
router.register(NIGHT_PREFIX, api.Tournaments, "api-tournament")
