from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from tracker.clubs.models import Shareable
from tracker.clubs.writes import Actor
from tracker.ledger.api import Entries
from tracker.ledger.models import Entry
from tracker.ledger.serializers import EntrySerializer
from tracker.ledger.services import edit_note
from tracker.nights import correction_serializers, serializers
from tracker.nights.models import NOT_DISCARDED, Night, Seat, State
from tracker.nights.services import closing, corrections, dealing, play, seating, side_money
from tracker.nights.sheet import NightSheet
from tracker.web.api import ClubViewSet

M = TypeVar("M", bound=Model)


def link_answer(request: Request, route: str, shared: Shareable) -> Response:
    if not shared.token:
        return Response(status=204)
    return Response({"link": request.build_absolute_uri(reverse(route, args=[shared.token]))})


def _tapped(by: Actor, data: dict[str, Any]) -> Actor:
    """Move the time of the tap from a request's data to its actor."""
    return replace(by, at=data.pop("at", None))


def _entry_answer(view: ClubViewSet[Any], entry: Entry) -> Response:
    return Response(EntrySerializer(entry, context=view.get_serializer_context()).data, status=201)


class NightFilter(filters.FilterSet):
    state = filters.ChoiceFilter(choices=State.choices)
    since = filters.DateFilter("date", "gte")
    until = filters.DateFilter("date", "lte")


class Nights(ListModelMixin, RetrieveModelMixin, ClubViewSet[Night]):
    """A club's nights, newest first."""

    queryset = Night.objects.filter(NOT_DISCARDED).select_related("club", "table")
    filterset_class = NightFilter

    def get_serializer_class(self) -> type[BaseSerializer[Night]]:
        return serializers.NightSerializer if self.action == "list" else serializers.FullNightSerializer

    @extend_schema(request=serializers.StartSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        """Start a night now."""
        return self.show(seating.start(self.by, **self.read(serializers.StartSerializer)), 201)

    @extend_schema(request=serializers.PastNightSerializer, responses={201: serializers.FullNightSerializer})
    @action(["post"], detail=False)
    def past(self, request: Request, club_id: int) -> Response:
        """Book a night that is over. It is closed if it balances."""
        data = self.read(serializers.PastNightSerializer)
        rows = [closing.TypedRow(**row, place=f"rows.{place}") for place, row in enumerate(data["rows"])]
        return self.show(closing.add_past_night(self.by, data["date"], rows, data["paid"]), 201)

    @extend_schema(request=serializers.ChangeNightSerializer)
    def partial_update(self, request: Request, club_id: int, pk: int) -> Response:
        night = self.get_object()
        changes = self.read(serializers.ChangeNightSerializer, chip_unit=night.chip_unit)
        return self.show(seating.change_night(self.by, night, **changes))

    @extend_schema(request=None, responses=serializers.LinkSerializer, methods=["POST"])
    @action(["post", "delete"], detail=True)
    def link(self, request: Request, club_id: int, pk: int) -> Response:
        """Get the night's read-only link, or revoke it."""
        return link_answer(request, "watch", seating.share(self.by, self.get_object(), request.method == "POST"))

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="draw-seats")
    def draw_seats(self, request: Request, club_id: int, pk: int) -> Response:
        """Seat everyone at random."""
        return self.show(dealing.draw_seats(self.by, self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="draw-dealer")
    def draw_dealer(self, request: Request, club_id: int, pk: int) -> Response:
        """Turn a card for each player. The highest deals."""
        return self.show(dealing.draw_dealer(self.by, self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="pass-deal")
    def pass_deal(self, request: Request, club_id: int, pk: int) -> Response:
        """Move the deal to the left."""
        return self.show(dealing.pass_deal(self.by, self.get_object()))

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        """Discard a night, voiding all its entries."""
        closing.discard(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(request=serializers.CountSerializer)
    @action(["post"], detail=True)
    def count(self, request: Request, club_id: int, pk: int) -> Response:
        """Cash out several seats, or recount them."""
        night = self.get_object()
        data = self.read(serializers.CountSerializer, chip_unit=night.chip_unit, night=night)
        return self.show(play.count_out(self.by, night, **data))

    @extend_schema(request=serializers.CloseSerializer)
    @action(["post"], detail=True)
    def close(self, request: Request, club_id: int, pk: int) -> Response:
        """Close the night. With a gap, give `gap_to` or `share_gap`."""
        return self.show(closing.close(self.by, self.get_object(), **self.read(serializers.CloseSerializer)))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def reopen(self, request: Request, club_id: int, pk: int) -> Response:
        """Reopen the night. Its last closing stays in force until the next."""
        return self.show(closing.reopen(self.by, self.get_object()))

    @extend_schema(responses=serializers.ClosingWarningsSerializer)
    @action(["get"], detail=True, url_path="closing-warnings")
    def closing_warnings(self, request: Request, club_id: int, pk: int) -> Response:
        """What to know before closing, such as a hand that is half logged."""
        return Response({"warnings": closing.closing_warnings(self.get_object())})

    @extend_schema(request=serializers.SeatOrderSerializer)
    @action(["put"], detail=True, url_path="seat-order")
    def seat_order(self, request: Request, club_id: int, pk: int) -> Response:
        """Put the seats in this order, clockwise."""
        return self.show(seating.order_seats(self.by, self.get_object(), **self.read(serializers.SeatOrderSerializer)))

    @extend_schema(request=serializers.BuyEveryoneInSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="buy-everyone-in")
    def buy_everyone_in(self, request: Request, club_id: int, pk: int) -> Response:
        """Buy in all who have not yet. Taking back the entry in the answer undoes them all."""
        night, data = self.get_object(), self.read(serializers.BuyEveryoneInSerializer)
        return _entry_answer(self, play.buy_everyone_in(_tapped(self.by, data), night, **data))

    @extend_schema(request=serializers.LoanSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True)
    def loans(self, request: Request, club_id: int, pk: int) -> Response:
        """Book a loan. It changes balances, and not results."""
        night, data = self.get_object(), self.read(serializers.LoanSerializer)
        return _entry_answer(self, side_money.lend(_tapped(self.by, data), night, **data))

    @extend_schema(request=serializers.SideBetSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="side-bets")
    def side_bets(self, request: Request, club_id: int, pk: int) -> Response:
        """Book a side bet. It changes balances, and not results."""
        night, data = self.get_object(), self.read(serializers.SideBetSerializer)
        return _entry_answer(self, side_money.side_bet(_tapped(self.by, data), night, **data))

    @extend_schema(request=correction_serializers.SaveCorrectionSerializer)
    @action(["post"], detail=True)
    def correct(self, request: Request, club_id: int, pk: int) -> Response:
        """Change, add, remove or restore entries, all or none. A closed night is closed again."""
        night = self.get_object()
        data = self.read(correction_serializers.SaveCorrectionSerializer, chip_unit=night.chip_unit)
        corrections.correct(self.by, night, **data)
        return self.show(night)

    @extend_schema(
        request=correction_serializers.NightCorrectionSerializer,
        responses=correction_serializers.CorrectionPreviewSerializer,
    )
    @action(["post"], detail=True, url_path="calculate-correction")
    def calculate_correction(self, request: Request, club_id: int, pk: int) -> Response:
        """Say who would gain and lose by a correction. Nothing is saved."""
        night = self.get_object()
        data = self.read(correction_serializers.NightCorrectionSerializer, chip_unit=night.chip_unit)
        preview, context = corrections.preview(self.by, night, **data), self.get_serializer_context()
        return Response(correction_serializers.CorrectionPreviewSerializer(preview, context=context).data)


class NightViewSet(ClubViewSet[M]):
    """Routes under one night."""

    night_lookup = "night"

    @cached_property
    def night(self) -> Night:
        return get_object_or_404(self.by.club.nights.filter(NOT_DISCARDED), pk=self.kwargs["night_id"])

    def get_queryset(self) -> QuerySet[M]:
        rows = super().get_queryset()
        return rows.filter(**{self.night_lookup: self.night}) if hasattr(self, "by") else rows

    def get_serializer_context(self) -> dict[str, Any]:
        known = {"chip_unit": self.night.chip_unit} if hasattr(self, "by") else {}
        return {**super().get_serializer_context(), **known}


class Seats(NightViewSet[Seat]):
    """The seats at a night. To list them, get the night."""

    queryset = Seat.objects.all()
    serializer_class = serializers.SeatSerializer

    def show(self, row: Seat, status: int = 200) -> Response:
        context = self.get_serializer_context()
        return Response(
            serializers.SeatSerializer(NightSheet(self.night).row(row), context=context).data, status=status
        )

    @extend_schema(request=serializers.SitDownSerializer)
    def create(self, request: Request, club_id: int, night_id: int) -> Response:
        return self.show(seating.sit_down_by_name(self.by, self.night, **self.read(serializers.SitDownSerializer)), 201)

    @extend_schema(request=serializers.ChangeSeatSerializer)
    def partial_update(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        return self.show(seating.change_seat(self.by, self.get_object(), **self.read(serializers.ChangeSeatSerializer)))

    def destroy(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Give up a seat that has no money in the night."""
        seating.leave(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(request=serializers.BuyInSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="buy-in")
    def buy_in(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Buy in, rebuy or come back."""
        seat, data = self.get_object(), self.read(serializers.BuyInSerializer)
        return _entry_answer(self, play.buy_in(_tapped(self.by, data), seat, **data))

    @extend_schema(request=serializers.BuyChipsSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="buy-chips")
    def buy_chips(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Buy chips from another player. Both play on."""
        seat, data = self.get_object(), self.read(serializers.BuyChipsSerializer)
        return _entry_answer(self, play.buy_chips(_tapped(self.by, data), seat, **data))

    @extend_schema(request=serializers.ChipsOffSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="chips-off")
    def chips_off(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Take chips off the table, and play on."""
        seat, data = self.get_object(), self.read(serializers.ChipsOffSerializer)
        return _entry_answer(self, play.take_chips_off(_tapped(self.by, data), seat, **data))

    @extend_schema(request=serializers.CashOutSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="cash-out")
    def cash_out(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Cash out one seat."""
        seat, data = self.get_object(), self.read(serializers.CashOutSerializer)
        return _entry_answer(self, play.cash_out(_tapped(self.by, data), seat, **data))

    @extend_schema(request=serializers.SettleSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True)
    def settle(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Settle, at the table, all that is due to or from someone who has cashed out."""
        seat, data = self.get_object(), self.read(serializers.SettleSerializer)
        return _entry_answer(self, play.settle_now(_tapped(self.by, data), seat, **data))

    @extend_schema(request=serializers.SponsorSerializer)
    @action(["put"], detail=True)
    def sponsor(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Put the seat on another player's tab, or with null on its own."""
        return self.show(seating.change_tab(self.by, self.get_object(), **self.read(serializers.SponsorSerializer)))


class NightEntries(NightViewSet[Entry], Entries):
    """A night's feed, oldest first."""

    night_lookup = "table__night"

    @extend_schema(request=serializers.NoteSerializer)
    def partial_update(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Edit an entry's note. To change anything else of it, correct the night."""
        return self.show(edit_note(self.by, self.get_object(), **self.read(serializers.NoteSerializer)))

    @extend_schema(request=serializers.ReasonSerializer, responses={201: EntrySerializer})
    @action(["post"], detail=True)
    def void(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Undo a buy-in, a cash-out or a payment at the table."""
        return self.show(
            play.undo(self.by, self.night, self.get_object(), **self.read(serializers.ReasonSerializer)), 201
        )

    @extend_schema(request=None, responses={201: EntrySerializer})
    @action(["post"], detail=True, url_path="take-back")
    def take_back(self, request: Request, club_id: int, night_id: int, pk: int) -> Response:
        """Reverse the whole write that added this entry, which may be a correction or an undo."""
        return self.show(corrections.take_back(self.by, self.night, self.get_object()), 201)
