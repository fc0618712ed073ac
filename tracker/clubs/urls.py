"""The routes for accounts, clubs and players. `tracker/urls.py` gives each list its prefix."""

from django.contrib.auth.views import LogoutView
from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.clubs import api
from tracker.clubs.views import accounts, club, password_resets, players
from tracker.web.api import CLUB_PREFIX

site_pages = [
    path("", club.home, name="home"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("forgot/", password_resets.forgot, name="forgot-password"),
    path("reset/<str:token>/", password_resets.reset, name="reset-password"),
    path("join/<str:token>/", accounts.join, name="join"),
    path("demo/<str:token>/", accounts.demo, name="demo"),
    path("account/", accounts.account, name="account"),
    path("account/email/", accounts.email, name="email"),
    path("unsubscribe/<str:token>/", accounts.unsubscribe, name="unsubscribe"),
    path("account/password/", accounts.password, name="password"),
    path("account/delete/", accounts.delete, name="delete-account"),
    path("account/tokens/<int:pk>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("clubs/new/", club.new_club, name="new-club"),
]

club_pages = [
    path("players/", players.players, name="players"),
    path("players/<int:pk>/", players.player, name="player"),
    path("players/<int:pk>/merge/", players.merge, name="merge"),
    path("players/<int:pk>/unmerge/", players.unmerge, name="unmerge"),
    path("players/<int:pk>/invite/", players.invite, name="invite-player"),
    path("players/<int:pk>/aliases/", players.add_alias, name="add-alias"),
    path("aliases/<int:pk>/remove/", players.remove_alias, name="remove-alias"),
    path("chips/", club.chips, name="chips"),
    path("decimals/", club.decimals, name="club-decimals"),
    path("about/", club.club, name="club"),
    path("leave/", club.leave, name="leave-club"),
    path("rules/", club.rules, name="house-rules"),
    path("settings/", club.settings, name="club-settings"),
    path("members/<int:pk>/", club.member, name="member"),
    path("members/<int:pk>/remove/", club.remove_member, name="remove-member"),
    path("invitations/<int:pk>/revoke/", club.revoke_invitation, name="revoke-invitation"),
]

router = SimpleRouter(use_regex_path=False)
router.register("", api.Me, "api")
router.register("clubs", api.Clubs, "api-clubs")
router.register(f"{CLUB_PREFIX}/members", api.Members, "api-members")
router.register(f"{CLUB_PREFIX}/invitations", api.Invitations, "api-invitations")
router.register(f"{CLUB_PREFIX}/players", api.Players, "api-players")
router.register(f"{CLUB_PREFIX}/aliases", api.Aliases, "api-aliases")
