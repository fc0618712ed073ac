"""The fields of each tap that the table's page sends. Amounts are whole minor units.

Taps wait on phones across an upgrade, so these are a stored format: add to them, and change nothing.
"""

from typing import Any

from rest_framework import serializers

from tracker.clubs.errors import RefusedError
from tracker.clubs.names import MAX_NAME
from tracker.ledger.details import Way
from tracker.money.amounts import MAX_AMOUNT
from tracker.nights.services.seating import MAX_SEATS

Serializer = serializers.Serializer[Any]


class Amount(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_AMOUNT, **kwargs)


class SeatReference(serializers.CharField):
    """A seat's id, or `name:Ben` for a seat that was added with no signal and has no id yet."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME + len("name:"), **kwargs)


class OnSeat(Serializer):
    seat = SeatReference()


class BuyIn(OnSeat):
    amount = Amount()
    way = serializers.ChoiceField([way.value for way in Way], default=None, allow_null=True)  # or the seat's own
    paid_to = SeatReference(default=None, allow_null=True)  # by name, it may be a host who is not playing
    forgotten = serializers.BooleanField(default=False)


class OnSeats(Serializer):
    seats = serializers.ListField(child=SeatReference(), max_length=MAX_SEATS)


class BuyEveryoneIn(OnSeats):
    amount = Amount()


class BuyChips(OnSeat):
    other = SeatReference()
    amount = Amount()
    paid = serializers.BooleanField(default=False)


class SideMoney(OnSeat):
    other = SeatReference()  # the borrower, or the bet's winner
    amount = Amount()
    note = serializers.CharField(default="", allow_blank=True)


class ChipsLeaving(OnSeat):
    amount = Amount()  # of a cash-out, in the night's chip unit
    from_box = serializers.BooleanField(default=False)


class FundChips(Serializer):
    fund = Amount()
    amount = Amount()


class ComeBack(OnSeat):
    seen = Amount()


class Settle(OnSeat):
    other = SeatReference(default=None, allow_null=True)
    seen = serializers.IntegerField()


class SitDown(Serializer):
    name = serializers.CharField()


class PaysCash(OnSeat):
    cash = serializers.BooleanField()


class Stack(OnSeat):
    number = Amount()
    in_money = serializers.BooleanField()
    colours = serializers.DictField(child=Amount(), allow_null=True)
    seen = Amount(allow_null=True)  # the seat's cash-out as the page showed it
    handed = Amount(allow_null=True)


class CountOut(Serializer):
    stacks = serializers.ListField(child=Stack(), max_length=MAX_SEATS)


class Undo(Serializer):
    key = serializers.CharField(max_length=100)


def checked(serializer: type[Serializer], values: object) -> dict[str, Any]:
    given = serializer(data=values)
    if not given.is_valid():
        raise RefusedError(f"The server cannot read this tap’s {', '.join(given.errors)}. Log it again.")
    return dict(given.validated_data)
