"""`Fund` and `Levy` are in the ledger, since entries and tables refer to them."""

from django.db import models

from tracker.clubs.models import Club, Player
from tracker.hands.models import Hand
from tracker.ledger.models import Entry, Fund


class HighHand(models.Model):
    """A hand that took the lead of a jackpot. The best that is neither removed nor paid is the one to beat."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="high_hands")
    fund = models.ForeignKey(Fund, models.PROTECT, related_name="high_hands")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    cards = models.CharField(max_length=20)  # the five that play, with a wild card as what it stands for
    hand = models.ForeignKey(Hand, models.CASCADE, null=True, related_name="+")  # null if it was typed in
    at = models.DateTimeField()
    removed = models.BooleanField(default=False)
    paid_by = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")  # a payout's first version

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}’s {self.cards}"
