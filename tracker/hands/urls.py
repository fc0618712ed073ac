"""The routes for hands. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.hands import api, game_api, logger_api
from tracker.hands.views import browse, games, logger, middle, redirects, stored, who_wins
from tracker.web.api import CLUB_PREFIX, NIGHT_PREFIX

site_pages = [
    path("n/<str:token>/hands/<int:pk>/", stored.of_shared_night, name="watch-hand"),
    path("h/<str:token>/", stored.shared, name="shared-hand"),
]

# These serve a night, and also the club with no night.
_who_wins_pages = [
    path("who-wins/", who_wins.who_wins, name="who-wins"),
    path("who-wins/calculate/", who_wins.judge, name="judge"),
    path("who-wins/calculate/game/", who_wins.choose_game, name="choose-game"),
]

club_pages = [
    *_who_wins_pages,
    path("hands/", browse.hands, name="hands"),
    path("hands/export/", browse.export, name="export-hands"),
    path("games/", games.games, name="games"),
    path("games/search/", games.search, name="search-games"),
    path("games/own-<int:pk>/remove/", games.remove, name="remove-game"),
    path("games/own-<int:pk>/restore/", games.restore, name="restore-game"),
    path("games/<slug:reference>/", games.game, name="game"),
    path("games/<slug:reference>/edit/", games.edit, name="edit-game"),
]

night_pages = [
    *_who_wins_pages,
    path("log/", logger.logger, name="logger"),
    path("log/move/", logger.move, name="move"),
    path("showdown/", redirects.to_who_wins, name="showdown"),
    path("calculator/", redirects.to_who_wins, name="calculator"),
    path("won/", who_wins.winners, name="winners"),
    path("game/", games.call, name="call-game"),
    path("middle/", middle.hand_out, name="middle"),
    path("hands/<int:pk>/", stored.hand, name="hand"),
    path("hands/<int:pk>/change/", stored.change, name="change-hand"),
    path("hands/<int:pk>/void/", stored.void, name="void-hand"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{NIGHT_PREFIX}/hints", api.Hints, "api-hints")
router.register(f"{NIGHT_PREFIX}/hands", api.Hands, "api-hands")
router.register(f"{NIGHT_PREFIX}/game", game_api.CalledGame, "api-called-game")
router.register(f"{NIGHT_PREFIX}/middle", game_api.Middle, "api-middle")
router.register(f"{CLUB_PREFIX}/hands", api.AllHands, "api-all-hands")
router.register(f"{CLUB_PREFIX}/games", game_api.Games, "api-games")
router.register(f"{NIGHT_PREFIX}/in-play", logger_api.InPlay, "api-in-play")
