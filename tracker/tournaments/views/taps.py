"""Every tap on a tournament's page. Most arrive through the phone's queue, perhaps long after they were made."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.names import name_key
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.ledger.details import Way
from tracker.nights.models import Seat
from tracker.nights.services import corrections as night_corrections
from tracker.nights.services import side_money
from tracker.nights.views.table import tap
from tracker.tournaments.changes import Refund
from tracker.tournaments.forms.taps import TapForm
from tracker.tournaments.models import Tournament
from tracker.tournaments.services import corrections, ending, play, seats, timing
from tracker.tournaments.views.lookups import tournament_of
from tracker.web.pages import club_view

_CLOCK_ADJUSTMENTS = {"minute_more": 60, "minute_less": -60}


class _Tap:
    """One tap's fields, and the service that each value of its `do` field calls."""

    def __init__(self, by: Actor, tournament: Tournament, form: TapForm) -> None:
        self.by, self.tournament, self.night, self.form = by, tournament, tournament.night, form

    @cached_property
    def data(self) -> dict[str, Any]:
        if not self.form.is_valid():
            raise RefusedError(" ".join(str(error) for errors in self.form.errors.values() for error in errors))
        return self.form.cleaned_data

    def run(self) -> Model:
        actions: dict[str, Callable[[], Model]] = {
            "enter": self.enter,
            "rebuy": self.rebuy,
            "add_on": self.add_on,
            "out": self.knock_out,
            "refund": self.refund,
            "loan": self.loan_or_bet,
            "bet": self.loan_or_bet,
            "draw": self.draw,
            "moved": self.mark_moved,
            "undo": self.undo,
            "finish": self.finish,
        }
        return actions.get(self.data["do"], self.move_clock)()

    def seat(self, reference: int | str | None) -> Seat:
        """By id, or by name for someone who was added with no network."""
        seats_here = list(self.night.seats.select_related("player"))
        if isinstance(reference, str):
            roster = Roster(self.by.club)
            alias = roster.aliases.get(name_key(reference))
            named = roster.named(reference) or (roster[alias.player_id] if alias else None)
            ids = roster.ids_of(named.pk) if named else []
            seats_here = [seat for seat in seats_here if seat.player_id in ids]
        else:
            seats_here = [seat for seat in seats_here if seat.pk == reference]
        if not seats_here:
            raise ConflictError("That player has no seat here, so nothing was changed.")
        return seats_here[0]

    @property
    def own_seat(self) -> Seat:
        return self.seat(next(iter(self.data["seat"]), None))

    @property
    def payment(self) -> play.Payment:
        way = Way(self.data["way"]) if self.data["way"] else None
        return play.Payment(way, self.seat(self.data["paid_to"][0]).player if self.data["paid_to"] else None)

    def enter(self) -> Model:
        if self.data["name"]:
            return play.enter_by_name(self.by, self.tournament, self.data["name"], self.payment, self.data["late"])
        chosen = [self.seat(reference) for reference in self.data["seat"]]
        if len(chosen) > 1:  # another phone may have bought some of them in
            entered = set(self.tournament.steps.filter(undone=False).values_list("player", flat=True))
            chosen = [seat for seat in chosen if seat.player_id not in entered]
        return play.enter(self.by, self.tournament, chosen, self.payment, self.data["late"], by_position=True)

    def rebuy(self) -> Model:
        seen = None if self.data["is_new"] else self.data["seen"]
        return play.rebuy(self.by, self.tournament, self.own_seat, seen, self.payment, self.data["late"])

    def add_on(self) -> Model:
        return play.add_on(self.by, self.tournament, self.own_seat, self.payment, self.data["late"])

    def knock_out(self) -> Model:
        bust = play.Bust(self.own_seat.player, shared_with=[self.seat(each).player for each in self.data["by"]])
        return play.knock_out(self.by, self.tournament, [bust], by_position=True)

    def refund(self) -> Model:
        return corrections.refund_at_table(self.by, self.tournament, Refund(self.own_seat.player))

    def loan_or_bet(self) -> Model:
        record = side_money.lend if self.data["do"] == "loan" else side_money.side_bet
        other = self.seat(next(iter(self.data["other"]), None)).player
        return record(self.by, self.night, self.own_seat.player, other, self.data["amount"] or 0, self.data["note"])

    def draw(self) -> Model:
        return seats.draw(self.by, self.tournament, self.data["seen"])

    def mark_moved(self) -> Model:
        mover = self.own_seat.player if self.data["seat"] else None
        return seats.mark_moved(self.by, self.tournament, self.data["moves"], mover)

    def undo(self) -> Model:
        if self.data["entry"]:
            entry = get_object_or_404(self.night.table.entries, pk=self.data["entry"])
            return night_corrections.take_back(self.by, self.night, entry)
        revision = get_object_or_404(self.tournament.revisions, pk=self.data["revision"])
        return corrections.take_back(self.by, revision, only_if_open=True)

    def finish(self) -> Model:
        return ending.finish(self.by, self.tournament, self.data["pay_from_box"], self.data["seen"])

    def move_clock(self) -> Model:
        seconds = _CLOCK_ADJUSTMENTS.get(self.data["do"], 0)
        move = "adjust" if seconds else self.data["do"]
        return timing.move_clock(self.by, self.tournament, move, seconds, self.data["seen"])


@club_view(post=Role.SCORER)
def act(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return tap(request, by, night_id, _Tap(by, tournament_of(by, night_id), TapForm(request.POST, by.club.unit)).run)
