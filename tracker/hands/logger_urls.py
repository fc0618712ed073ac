"""The routes of the action-by-action logger. `urls.py` adds them to the app's."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from tracker.hands import logger_api
from tracker.hands.views import logger
from tracker.web.api import NIGHT_PREFIX

night_pages = [
    path("log/", logger.logger, name="logger"),
    path("log/move/", logger.move, name="move"),
]

router = SimpleRouter(use_regex_path=False)
router.register(f"{NIGHT_PREFIX}/in-play", logger_api.InPlay, "api-in-play")
