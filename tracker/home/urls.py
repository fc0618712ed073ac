"""The route of a club's first page. `tracker/urls.py` gives it its prefix."""

from django.urls import path

from tracker.home import views

club_pages = [path("", views.home, name="club-home")]
