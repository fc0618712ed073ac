"""The routes for scheduled games. `tracker/urls.py` gives each list its prefix."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.schedule import api
from tracker.schedule.views import games, shared
from tracker.web.api import CLUB_PREFIX

site_pages = [
    path("g/<str:token>/", shared.invitation, name="invitation"),
    path("g/<str:token>/games.ics", shared.invitation_calendar, name="invitation-calendar"),
    path("calendar/<str:token>/games.ics", shared.feed, name="calendar-feed"),
]

club_pages = [
    path("schedule/", games.schedule, name="schedule"),
    path("schedule/new/", games.plan, name="plan-game"),
    path("schedule/answer/", games.answer_on_home, name="answer-game"),
    path("schedule/feed/", games.share_feed, name="share-feed"),
    path("schedule/<int:pk>/", games.game_page, name="scheduled-game"),
    path("schedule/<int:pk>/change/", games.change, name="change-game"),
    path("schedule/<int:pk>/call-off/", games.call_off, name="call-off-game"),
    path("schedule/<int:pk>/put-back/", games.put_back, name="put-game-back"),
    path("schedule/<int:pk>/give-seat/", games.give_seat, name="give-seat"),
    path("schedule/<int:pk>/share/", games.share, name="share-game"),
    path("schedule/<int:pk>/start/", games.start, name="start-game"),
    path("schedule/<int:pk>/game.ics", games.calendar_file, name="game-calendar"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/scheduled-games", api.ScheduledGames, "api-scheduled-games")
