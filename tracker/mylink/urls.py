"""The routes for players' links. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.mylink import api
from tracker.mylink.views import account, game, player, scorer
from tracker.web.api import CLUB_PREFIX

# The payment routes are named as those of Settle up are, after "my-link-": see the tag `payment_url`.
site_pages = [
    path("me/<str:token>/", player.home, name="my-link"),
    path("me/<str:token>/statement/", player.statement, name="my-link-statement"),
    path("me/<str:token>/results/", player.results, name="my-link-results"),
    path("me/<str:token>/game/", game.game, name="my-link-game"),
    path("me/<str:token>/account/", account.account, name="my-link-account"),
    path("me/<str:token>/plan/<int:pk>/pay/", player.pay_line, name="my-link-pay-line"),
    path("me/<str:token>/payments/<int:pk>/answer/", player.answer_payment, name="my-link-answer-payment"),
    path("me/<str:token>/payments/<int:pk>/void/", player.void_payment, name="my-link-void-payment"),
    path("me/<str:token>/payments/<int:pk>/restore/", player.restore_payment, name="my-link-restore-payment"),
]

club_pages = [
    path("players/<int:pk>/link/", scorer.player_link, name="player-link"),
]

night_pages = [
    path("seats/<int:pk>/link/", scorer.seat_link, name="seat-link"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/players", api.PlayerLinks, "api-player-links")
router.register("my-link/<str:token>", api.MyLink, "api-my-link")
router.register("my-link/<str:token>/lines", api.MyLines, "api-my-link-lines")
router.register("my-link/<str:token>/payments", api.MyPayments, "api-my-link-payments")
