"""Who wins?: one screen for judging a showdown, at a night or with none. Its script is in static/homegame/who-wins/."""

import secrets
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse

from games import Game, how_to_play
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands import answers
from tracker.hands.called_games import current_game, find_game, recent_games, stand_in_night
from tracker.hands.forms.entry import HandEntry, entry_of, read_game
from tracker.hands.forms.games import OptionsForm
from tracker.hands.forms.stored import WinnersForm
from tracker.hands.middle import in_middle, middle_before
from tracker.hands.models import LISTED, Hand
from tracker.hands.payouts import record_to_save, with_paid
from tracker.hands.presenter import present_hand
from tracker.hands.records import Record
from tracker.hands.services import corrections, recording
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import last_players
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, posted, refusals_on, render_page
from tracker.web.templatetags import chip_colour

_STRANGERS = 6  # unnamed players who can be judged with no night open


def _hand_to_change(request: HttpRequest, sheet: NightSheet, depth: str) -> Hand | None:
    pk = request.GET.get("hand", "")
    if not pk.isdecimal():
        return None
    return get_object_or_404(sheet.night.hands.filter(LISTED, record__has_key=depth), pk=pk[:18])


class Screen:
    """The night, or a stand-in for one; who can be chosen; and the saved hand that is being changed, if any."""

    def __init__(self, request: HttpRequest, by: Actor, night_id: int | None) -> None:
        self.by, self.old = by, None
        if night_id is None:
            self.night, self.roster = stand_in_night(by.club), Roster(by.club)
            strangers = [Player(pk=-number, name=f"Hand {number}") for number in range(1, _STRANGERS + 1)]
            players = [*dict.fromkeys([*last_players(by.club), *self.roster.current]), *strangers]
            self.seats = [Seat(night=self.night, player=player) for player in players]
            self.playing = self.seats[-2:]
            return
        sheet = NightSheet(night_of(by, night_id))
        self.night, self.roster = sheet.night, sheet.roster
        rows = sheet.from_the_left_of(sheet.dealer.seat) if sheet.dealer else sheet.rows
        self.seats = [
            Seat(row.seat.pk, night=self.night, player=self.roster.everyone[row.seat.player_id]) for row in rows
        ]
        at_table = {row.seat.player_id for row in sheet.playing}
        self.playing = [seat for seat in self.seats if seat.player_id in at_table or len(at_table) < 2]
        self.old = _hand_to_change(request, sheet, "showdown")
        if self.old:  # its players keep their order, even if they have since left or moved
            ids = Record.from_json(self.old.record).player_ids
            dealt_in = [Seat(night=self.night, player=self.roster.everyone[pk]) for pk in ids]
            self.seats = [seat for seat in self.seats if seat.player_id not in ids] + dealt_in

    @property
    def old_record(self) -> Record | None:
        return Record.from_json(self.old.record) if self.old else None

    def entry(self, request: HttpRequest) -> HandEntry:
        return HandEntry(request.POST.get("entry", ""), self.night, self.seats, self.playing)

    def record_to_save(self, entry: HandEntry) -> Record:
        record, locale = entry.record(), self.by.club.locale
        if entry.paid:
            record = with_paid(record, entry.paid, locale)
        return record_to_save(record, self.old_record, locale, paid_as_judged=True)

    def name(self, seat: Seat) -> str:
        return self.roster[seat.player_id].name if seat.player_id > 0 else seat.player.name


def _options_context(screen: Screen, game: Game, form: OptionsForm | None = None) -> dict[str, Any]:
    unit = screen.night.chip_unit
    return {"form": form or OptionsForm(None, unit, game), "how_to_play": how_to_play(game, unit.show)}


@club_view(get=Role.MEMBER, post=Role.SCORER)
def who_wins(request: HttpRequest, by: Actor, night_id: int | None = None) -> HttpResponse:
    screen = Screen(request, by, night_id)
    if request.method == "POST":
        return _save(request, screen)
    night, old = screen.night, screen.old_record
    saved = entry_of(old, night) if old else None
    game = read_game(saved["game"]) if saved else current_game(night)
    page = {
        "setup": answers.game_setup(game),
        "saved": saved,
        "seen": recording.hand_digest(screen.old) if screen.old else "",
        "key": secrets.token_urlsafe(16),
        "middle": _middle(screen),
        "lastHand": _last_hand(night),
        "symbol": night.chip_unit.symbol,
        "seats": [
            {"id": seat.player_id, "name": screen.name(seat), "colour": chip_colour(max(seat.player_id, 0))}
            for seat in screen.seats
        ],
    }
    context = {
        "night": night if night.pk else None,
        "old": screen.old,
        "page": page,
        "games": recent_games(by.club),
        "chip_unit": night.chip_unit,
    }
    return render_page(request, by, "hands/who_wins.html", context | _options_context(screen, game))


def _middle(screen: Screen) -> dict[str, Any]:
    night, old, unit = screen.night, screen.old, screen.night.chip_unit
    amount = (middle_before(night, old) or old.carried_in) if old else in_middle(night)
    return {"amount": amount, "typed": unit.typed(amount), "shown": unit.show(amount, brief=True)}


def _last_hand(night: Night) -> int:
    return int(night.hands.aggregate(last=Max("pk", default=0))["last"]) if night.pk else 0


def _refusal(refusal: RefusedError) -> JsonResponse:
    return JsonResponse({"error": str(refusal), "field": refusal.field}, status=422)


def _save(request: HttpRequest, screen: Screen) -> HttpResponse:
    by, night, old = screen.by, screen.night, screen.old
    try:
        entry = screen.entry(request)
        if not entry.has_pot:
            raise RefusedError("Say how big the pot was.", "pot")
        record = screen.record_to_save(entry)
        if old and corrections.money_moved_by(old, record) and not request.POST.get("agreed"):
            raise ConflictError("Saving this now moves money on a closed night. Look at it, and save again.", "agreed")
        if night.pk:
            seen_middle = record.carried_in or None
            dealer = night.seats.filter(player=entry.dealer.player_id).first() if entry.dealer else None
            seen_hand, last = request.POST.get("seen", ""), request.POST.get("last_hand", "")
            seen_last = int(last[:18]) if last.isdecimal() else None
            hand = recording.save_quick_hand(by, night, record, old, dealer, seen_hand, seen_middle, seen_last)
        else:
            hand = recording.save_without_night(by, record, night.smallest_chip)
    except RefusedError as refusal:
        return _refusal(refusal)
    return JsonResponse({"next": reverse("hand", args=[by.club.pk, hand.night_id, hand.pk]) + "?saved"})


@club_view(post=Role.MEMBER)
def judge(request: HttpRequest, by: Actor, night_id: int | None = None) -> HttpResponse:
    """Saves nothing."""
    screen = Screen(request, by, night_id)
    try:
        answer = _judged(request, screen)
    except RefusedError as refusal:
        answer = {"error": str(refusal), "field": refusal.field}
    return JsonResponse(answer | {"middle": _middle(screen), "lastHand": _last_hand(screen.night)})


def _judged(request: HttpRequest, screen: Screen) -> dict[str, Any]:
    by, entry = screen.by, screen.entry(request)
    alone_is_enough = entry.asks.stay_or_drop or entry.asks.entry == "winners" or (entry.unequal and entry.has_pot)
    if len(entry.holders) < (1 if alone_is_enough else 2) and not entry.data["nobody"]:
        return {"notes": answers.hand_notes(entry, None)}
    record = screen.record_to_save(entry)
    view = answers.view_of(record, screen.roster, by.club.locale)
    leader = answers.leader_so_far(entry, screen.roster) if view.ruling.error else view
    context = {
        "hand_view": view,
        "has_pot": entry.has_pot,
        "can_save": by.scores and min(record.player_ids) > 0,
        "moves": corrections.money_moved_by(screen.old, record) if screen.old else [],
        "by": by,
        "unit": by.club.unit,
        "night": screen.night,
    }
    return {
        "line": answers.answer_line(view, leader),
        "known": view.ruling.error is None,
        "reason": view.reason if view.ruling.error else "",
        "pot": view.unit.show(view.pot, brief=True) if entry.has_pot else "",
        "notes": answers.hand_notes(entry, leader),
        "verdict": render_to_string("hands/who_wins_verdict.html", context),
    }


@club_view(post=Role.MEMBER)
def choose_game(request: HttpRequest, by: Actor, night_id: int | None = None) -> HttpResponse:
    """Set the screen up for the `game` that was picked, or else for its options as they were changed. Saves nothing."""
    screen, form = Screen(request, by, night_id), None
    try:
        if "game" in request.POST:
            game = find_game(screen.night, request.POST["game"])
        else:
            sent = OptionsForm(request.POST, screen.night.chip_unit)
            form = None if sent.is_valid() else sent
            game = sent.game
    except RefusedError as refusal:
        return _refusal(refusal)
    options = render_to_string("hands/options.html", _options_context(screen, game, form))
    return JsonResponse({"setup": answers.game_setup(game), "options": options, "refused": form is not None})


@club_view(get=Role.SCORER, post=Role.SCORER)
def winners(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """Only who won, and how much."""
    sheet = NightSheet(night_of(by, night_id))
    night, hand = sheet.night, _hand_to_change(request, sheet, "won")
    old = present_hand(hand, sheet.roster, by.club.locale) if hand else None
    form, game = WinnersForm(posted(request), sheet, old), old.game if old else current_game(night)
    if form.is_valid():
        data, order = form.cleaned_data, list(old.record.player_ids) if old else []
        seats = sorted(data["winners"], key=lambda seat: [*order, seat.player_id].index(seat.player_id))
        if game.description.pot == "named":
            game = game.won_by({seat.player.name: 1 for seat in seats})
        with refusals_on(form):
            if not (old and not form.has_changed()):
                record = recording.build_winners(night, game, seats, data["pot"])
                recording.save_quick_hand(by, night, record, hand, seen_hand=data["seen"])
                messages.success(request, "The hand is saved.")
            return redirect("night", by.club.pk, night_id)
    context = {"form": form, "title": "Who won", "about": game.title, "button": "Save the hand"}
    return render_page(
        request, by, "forms/page.html", context | {"back": reverse("night", args=[by.club.pk, night_id])}
    )
