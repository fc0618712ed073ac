"""The club's list of hands, and its export."""

from itertools import groupby
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect

from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands.filters import HandFilter, as_phh
from tracker.hands.models import LISTED, ON_A_NIGHT
from tracker.hands.presenter import present_hand
from tracker.nights.models import NOT_DISCARDED
from tracker.web.pages import club_view, render_page

_PAGE_SIZE = 25
_NIGHTS_OFFERED = 8


def _chosen(request: HttpRequest, by: Actor) -> HandFilter:
    hands = by.club.hands.select_related("night")
    if "removed" in request.GET and by.scores:
        return HandFilter(request.GET, hands.filter(ON_A_NIGHT).exclude(voided_at=None))
    return HandFilter(request.GET, hands.filter(LISTED))


def _as_menus(form: forms.Form, by: Actor, roster: Roster) -> None:
    nights = by.club.nights.filter(NOT_DISCARDED, pk__in=by.club.hands.values("night"))
    own = by.club.hands.exclude(own_game_name="").order_by("own_game_name").values_list("own_game_name", flat=True)
    menus: dict[str, tuple[str, list[tuple[Any, str]]]] = {
        "night": ("Night", [("", "Any night"), *((night.pk, str(night)) for night in nights)]),
        "player": ("Player", [("", "Anyone"), *((player.pk, player.name) for player in roster.current)]),
        "starred": ("Starred", [("", "Starred or not"), ("true", "Starred")]),
        "own_game": ("The club’s own game", [("", "Any game"), *((name, name) for name in own.distinct())]),
    }
    for name, (label, choices) in menus.items():
        form.fields[name].label, form.fields[name].widget = label, forms.Select(choices=choices)
    for name, label in {"game": "Game", "verdict": "Verdict", "sort": "Order"}.items():
        form.fields[name].label = label
    if len(menus["own_game"][1]) == 1:
        form.fields["own_game"].widget = forms.HiddenInput()


@club_view(get=Role.MEMBER)
def hands(request: HttpRequest, by: Actor) -> HttpResponse:
    chosen, roster = _chosen(request, by), Roster(by.club)
    _as_menus(chosen.form, by, roster)
    found = chosen.qs if chosen.is_valid() else chosen.qs.none()
    pages = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    views = [present_hand(hand, roster, by.club.locale, by.player_id) for hand in pages]
    of_these_nights = found.filter(night__in={view.hand.night_id for view in views}).order_by()
    counts = dict(of_these_nights.values_list("night").annotate(Count("pk")))
    by_night = groupby(views, lambda view: view.hand.night)
    context = {
        "form": chosen.form,
        "pages": pages,
        "hands": views,
        "groups": [(night, counts[night and night.pk], list(group)) for night, group in by_night],
        "by_pot": request.GET.get("sort") == "pot",
        "is_filtered": bool(chosen.form.changed_data) or "removed" in request.GET,
        "is_mine": request.GET.get("player") == str(by.player_id),
        "total": by.club.hands.filter(LISTED).count(),
        "nights": by.club.nights.filter(NOT_DISCARDED)[:_NIGHTS_OFFERED] if by.scores else (),
    }
    return render_page(request, by, "hands/browse.html", context)


def phh_download(chosen: HandFilter, by: Actor) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="hands.phhs"'}
    return StreamingHttpResponse(as_phh(chosen.qs, by), "application/toml; charset=utf-8", headers=headers)


@club_view(get=Role.MEMBER)
def export(request: HttpRequest, by: Actor) -> Any:
    chosen = _chosen(request, by)
    return phh_download(chosen, by) if chosen.is_valid() else redirect(f"../?{request.GET.urlencode()}")
