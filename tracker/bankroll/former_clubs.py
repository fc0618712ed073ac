"""Keeping a club's results in the bankroll of someone who leaves it, or is removed."""

from django.db.models import Max

from tracker.bankroll.models import FormerClub
from tracker.clubs.models import Membership
from tracker.clubs.roster import Roster


def remember_club(instance: Membership, **_: object) -> None:
    """Called just before a membership is deleted."""
    last_night = instance.club.nights.aggregate(last=Max("pk"))["last"]
    if instance.player_id and last_night:
        players = Roster(instance.club).ids_of(instance.player_id)
        values = {"player_ids": players, "last_night_id": last_night}
        FormerClub.objects.update_or_create(user_id=instance.user_id, club_id=instance.club_id, defaults=values)
