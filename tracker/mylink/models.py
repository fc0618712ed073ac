from django.db import models

from tracker.clubs.models import Club, Player, Shareable, User


class PlayerLink(Shareable):
    """A credential that acts as one player. The row outlives a revoked link, and gets the nonce of the next one."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="player_links")
    player = models.OneToOneField(Player, models.PROTECT, related_name="+")
    # Entries and idempotency receipts name a user. This one has no password, and is no member.
    user = models.OneToOneField(User, models.PROTECT, related_name="+")
    made_by = models.ForeignKey(User, models.PROTECT, related_name="+")  # the only account that is shown the link
    made_at = models.DateTimeField()
    can_join = models.BooleanField(default=False)  # it is also an invitation, which only an owner may give

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}’s link"
