from django.db import models
from django.db.models import Q

from tracker.clubs.models import Club, Player, Shareable, Stakes
from tracker.clubs.validation import MAX_NOTE
from tracker.ledger.models import Table
from tracker.money.amounts import Unit


class State(models.TextChoices):
    OPEN = "open"
    CLOSED = "closed"
    DISCARDED = "discarded"  # every entry is voided, and it is on no list


class Night(Stakes, Shareable):
    club = models.ForeignKey(Club, models.PROTECT, related_name="nights")
    table = models.OneToOneField(Table, models.PROTECT, related_name="night")
    date = models.DateField()  # on which it began, in the club's time zone
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    is_tournament = models.BooleanField(default=False)  # its chips are not money, whatever its rate says
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    box_holder = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    small_blind = models.BigIntegerField(default=0)  # in the chip unit
    big_blind = models.BigIntegerField(default=0)
    dealer = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # of the next hand
    dealers_choice = models.BooleanField(default=False)
    every_hand = models.BooleanField(default=False)  # the scorer says that every hand is being logged, in full
    buy_ins_known = models.BooleanField(default=True)  # or else only the results are
    turned = models.JSONField(default=dict)  # the cards of the draw for dealer, by player id, until the deal moves on
    game = models.CharField(max_length=100, default="holdem")  # the last one played
    game_settings = models.JSONField(default=dict)  # by game, as it was last set up

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return f"{self.date:%a} {self.date.day} {self.date:%b %Y}"

    @property
    def unit(self) -> Unit:
        return self.club.unit

    @property
    def chip_set(self) -> list[tuple[str, int]]:
        """The club's, as it is now, so that it can be filled in at the count."""
        same_unit = bool(self.rate_chips) == bool(self.club.rate_chips)
        return [(colour, value) for colour, value in self.club.chip_set if same_unit]

    @property
    def blinds(self) -> str:
        return "/".join(self.chip_unit.show(blind, brief=True) for blind in (self.small_blind, self.big_blind))

    @property
    def is_open(self) -> bool:
        return self.state == State.OPEN


NOT_DISCARDED = ~Q(state=State.DISCARDED)


class Seat(models.Model):
    """A place at the table. Whether its player is in or out is read from the book."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="seats")
    night = models.ForeignKey(Night, models.PROTECT, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    position = models.IntegerField()  # clockwise
    pays_cash = models.BooleanField(default=False)
    sponsor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # on whose tab they play

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_seat_a_night")]

    def __str__(self) -> str:
        return str(self.player)
