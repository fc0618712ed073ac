"""Calling a game at a night, the club's list of games, and making one of its own."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games import Game, families, game_from, how_to_play
from games.variants.catalogue import CATALOGUE
from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.hands import called_games
from tracker.hands.called_games import GameOption, current_call, current_game, find_game, stand_in_night
from tracker.hands.forms.games import CallForm, OwnGameForm
from tracker.hands.models import OwnGame
from tracker.hands.services import calling, own_games
from tracker.nights.views.table import night_of, tap
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page


def _every_game(by: Actor) -> list[tuple[str, list[GameOption]]]:
    groups = [(title, [GameOption(game.key, game) for game in games]) for title, games in families().items()]
    listed = {option.reference for _, options in groups for option in options}
    rest = [GameOption(key, game) for key, game in CATALOGUE.items() if key not in listed]
    return [("The club’s own", called_games.own_games(by.club)), *groups, ("Anything else", rest)]


@club_view(get=Role.MEMBER)
def search(request: HttpRequest, by: Actor) -> HttpResponse:
    """The buttons of a game picker: the recent games, those that match, or all."""
    text = request.GET.get("search", "").strip()
    if text or "all" in request.GET:
        games = called_games.matching_games(by.club, text)
    else:
        games = called_games.recent_games(by.club)
    return render_page(
        request, by, "hands/game_buttons.html", {"games": games, "searched": text or "all" in request.GET}
    )


@club_view(get=Role.SCORER, post=Role.SCORER)
def call(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """A `game` is called at once. Its wild cards and house rules are a form."""
    night = night_of(by, night_id)
    if "game" in request.POST:
        if is_htmx(request):
            return tap(
                request, by, night_id, lambda: calling.call_game(by, night, find_game(night, request.POST["game"]))
            )
        calling.call_game(by, night, find_game(night, request.POST["game"]))
        return redirect(request.get_full_path())
    data, game = posted(request), current_game(night)
    form = CallForm(data, night.chip_unit, None if data else game)
    if form.is_valid():
        with refusals_on(form):
            if form.shown != game and form.game != game:
                raise ConflictError(f"Nothing was changed: {game.title} has been called since. Open this page again.")
            standing = current_call(night)
            before = game_from(standing.definition) if standing else game
            calling.call_game(by, night, form.standing_game(before), form.game)
            return redirect("logger" if request.GET.get("next") == "logger" else "night", by.club.pk, night_id)
    context = {"night": night, "form": form, "game": game, "games": called_games.recent_games(by.club)}
    context["how_to_play"] = how_to_play(game, night.chip_unit.show)
    return render_page(request, by, "hands/call_game.html", context)


@club_view(get=Role.MEMBER)
def games(request: HttpRequest, by: Actor) -> HttpResponse:
    text = request.GET.get("search", "").strip()
    groups = [("Found", called_games.matching_games(by.club, text))] if text else _every_game(by)
    context = {"groups": groups, "search": text, "removed": by.club.own_games.filter(removed=True)}
    return render_page(request, by, "hands/games_list.html", context)


def _own_game(by: Actor, reference: str) -> OwnGame | None:
    pk = reference.removeprefix("own-")
    if reference in CATALOGUE:
        return None
    return get_object_or_404(by.club.own_games, removed=False, pk=pk[:18] if pk.isdecimal() else 0)


@club_view(get=Role.MEMBER)
def game(request: HttpRequest, by: Actor, reference: str) -> HttpResponse:
    own, night = _own_game(by, reference), stand_in_night(by.club)
    found = find_game(night, reference)
    context = {"game": found, "own": own, "reference": reference, "how_to_play": _how_to_play(by, found)}
    return render_page(request, by, "hands/game.html", context)


def _how_to_play(by: Actor, game: Game) -> list[str]:
    return how_to_play(game, by.club.chip_unit.show)


@club_view(get=Role.SCORER, post=Role.SCORER)
def edit(request: HttpRequest, by: Actor, reference: str) -> HttpResponse:
    """Make a game from this one. For one of the club's own, change it, unless the address says `copy`."""
    source, unit = _own_game(by, reference), by.club.chip_unit
    own = None if "copy" in request.GET else source
    data = posted(request)
    form = OwnGameForm(data, unit, None if data else find_game(stand_in_night(by.club), reference))
    context: dict[str, Any] = {"own": own, "reference": reference}
    context["seen"] = request.POST.get("seen") or (own_games.game_digest(own) if own else "")
    if is_htmx(request):  # a choice has changed, which may bring or remove others
        form = OwnGameForm(None, unit, form.game) if form.is_valid() else form
        context |= {"form": form, "how_to_play": _how_to_play(by, form.game)}
        return render_page(request, by, "hands/options.html", context, status=200)
    if form.is_valid():
        if not form.cleaned_data["name"]:
            form.add_error("name", "Give the game a name.")
        else:
            with refusals_on(form):
                saved = (
                    own_games.change_game(by, own, form.game, context["seen"])
                    if own
                    else own_games.add_game(by, form.game)
                )
                return redirect("game", by.club.pk, called_games.own_reference(saved))
    context |= {"form": form, "how_to_play": _how_to_play(by, form.game)}
    return render_page(request, by, "hands/game_edit.html", context)


@club_view(post=Role.SCORER)
def remove(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    own = own_games.set_removed(by, get_object_or_404(by.club.own_games, pk=pk), True)
    undo = reverse("restore-game", args=[by.club.pk, pk])
    messages.success(request, f"{own} is off the list. Its hands stay.", extra_tags=undo)
    return redirect("games", by.club.pk)


@club_view(post=Role.SCORER)
def restore(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    own_games.set_removed(by, get_object_or_404(by.club.own_games, pk=pk), False)
    return redirect("games", by.club.pk)
