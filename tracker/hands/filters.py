"""Filtering hands for the page, the API and the PHH export."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import Case, F, FloatField, Q, QuerySet, When
from django.db.models.functions import Cast
from django_filters import rest_framework as filters

from games import HandError, History
from games.formats import write_phh
from games.variants.catalogue import CATALOGUE
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands.models import VERDICTS, DealtIn, Hand
from tracker.hands.presenter import present_hand

GAME_CHOICES = [(key, game.name) for key, game in CATALOGUE.items()]


class HandFilter(filters.FilterSet):
    night = filters.NumberFilter("night_id", min_value=0, max_value=10**15, decimal_places=0)
    player = filters.NumberFilter(method="dealt_in", min_value=0, max_value=10**15, decimal_places=0)
    game = filters.ChoiceFilter(choices=GAME_CHOICES, empty_label="Any game")
    verdict = filters.ChoiceFilter(choices=VERDICTS, empty_label="Any verdict")
    min_pot = filters.NumberFilter(method="pot_of_at_least", label="Pot of at least", min_value=0, max_value=10**12)
    starred = filters.BooleanFilter()
    own_game = filters.CharFilter("own_game_name", label="The name of one of the club’s own games")
    sort = filters.ChoiceFilter(method="by_pot", choices=[("pot", "Biggest pot first")], empty_label="Newest first")

    def by_pot(self, hands: QuerySet[Hand], name: str, value: str) -> QuerySet[Hand]:
        """By what the pot was worth. Pots of chips that are not money, such as a tournament's, come last."""
        pot = Cast("pot", FloatField())  # only to sort by
        digits = hands.values_list("club__digits", flat=True).first() or 0
        at_the_rate = pot * F("night__rate_money") / F("night__rate_chips") / 10**digits
        worth = Case(
            When(~Q(record__unit="chips"), then=pot),
            When(origin="", night__is_tournament=False, night__rate_chips__gt=0, then=at_the_rate),
            output_field=FloatField(),
        )
        return hands.order_by(worth.desc(nulls_last=True), "-pot", "-played_at", "-pk")

    def dealt_in(self, hands: QuerySet[Hand], name: str, value: Decimal) -> QuerySet[Hand]:
        player = Player.objects.filter(pk=int(value)).first()
        roster = Roster(player.club) if player else None
        same = roster.ids_of(int(value)) if roster else []
        return hands.filter(pk__in=DealtIn.objects.filter(player__in=same).values("hand"))

    def pot_of_at_least(self, hands: QuerySet[Hand], name: str, value: Decimal) -> QuerySet[Hand]:
        return hands.filter(pot__gte=int(value * 100))


def as_phh(hands: QuerySet[Hand], by: Actor) -> Iterator[str]:
    """A .phhs file, oldest first, with no card that this person may not see."""
    roster, place = Roster(by.club), 0
    for hand in hands.order_by("played_at", "pk").iterator(500):
        history = present_hand(hand, roster, by.club.locale, by.player_id).record.hand
        try:
            if isinstance(history, History):
                text, place = write_phh(history, hand.number), place + 1
                yield f"[{place}]\n{text}\n"
            else:
                yield f"# Hand {hand.pk} is left out: PHH needs every action.\n"
        except HandError:
            yield f"# Hand {hand.pk} is left out: it cannot be replayed.\n"
