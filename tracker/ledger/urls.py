"""The routes for the book. `tracker/urls.py` gives each list its prefix."""

from rest_framework.routers import SimpleRouter

from tracker.ledger import api
from tracker.web.api import CLUB_PREFIX

router = SimpleRouter(use_regex_path=False)
router.register(f"{CLUB_PREFIX}/entries", api.Entries, "api-entries")
