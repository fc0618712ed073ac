"""Clubs and nights store every house rule of Splits, and the API shows them as it was released."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from tests.hands.test_records import V1_RULES
from tests.story import api_of
from tracker.clubs.models import Club
from tracker.nights.models import Night


def test_released_house_rules_are_stored_in_full_and_shown_as_before(story):
    night = story.start("Ana Ben")
    Club.objects.update(house_rules={})
    Night.objects.update(house_rules={"tens": "half"})
    migration = import_module("tracker.hands.migrations.0003_store_every_house_rule")
    migration.store_every_rule(apps, SimpleNamespace(connection=connection))
    assert Club.objects.get().house_rules == V1_RULES
    assert Night.objects.get().house_rules == V1_RULES | {"tens": "half"}
    answer = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/nights/{night.pk}/").json()
    assert answer["house_rules"] == {"tens": "half"}


def test_a_new_club_and_its_nights_store_every_house_rule(story):
    assert story.start("Ana Ben").house_rules == Club.objects.get().house_rules == V1_RULES
