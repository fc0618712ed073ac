"""Several knockouts on one hand, and the deal."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor
from tracker.tournaments.deals import deal_amounts
from tracker.tournaments.forms.ending import BustsForm, DealForm
from tracker.tournaments.services import ending, play
from tracker.tournaments.state import TournamentState
from tracker.tournaments.views.lookups import announce, back_to_night, tournament_of
from tracker.web.pages import club_view, posted, refusals_on, render_page


def _players_left(state: TournamentState) -> list[Player]:
    return list(Player.objects.filter(pk__in=[entrant.player_id for entrant in state.left]))


@club_view(get=Role.SCORER, post=Role.SCORER)
def busts(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    state = TournamentState(tournament := tournament_of(by, night_id))
    everyone = list(Player.objects.filter(pk__in=state.entrants))  # one may have gone out since the page was shown
    form = BustsForm(posted(request), everyone if request.method == "POST" else _players_left(state))
    if form.is_valid():
        with refusals_on(form):
            return announce(request, play.knock_out(by, tournament, form.busts(), by_position=True))
    return render_page(request, by, "tournaments/busts.html", {"form": form, "night": tournament.night})


def _worked_out(state: TournamentState, form: DealForm) -> dict[str, Any]:
    offer = form.offer()
    amounts, exact = deal_amounts(state, offer), deal_amounts(state, replace(offer, rounded=False))
    counted = sum(offer.stacks.values())
    return {
        "rows": [
            (player, f"{offer.stacks[player]:,}" if offer.stacks else "", exact[player.pk], amounts[player.pk])
            for player in form.players
        ],
        "is_rounded": amounts != exact,
        "amounts": list(amounts.values()),
        "seen": " ".join(map(str, [counted, *amounts.values()])),
        "counted": f"{counted:,}" if offer.stacks and counted != state.chips else "",
        "difference": f"{abs(counted - state.chips):,}",
        "is_short": counted < state.chips,
    }


@club_view(get=Role.SCORER, post=Role.SCORER)
def deal(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """A deal is shown first, and is made only if it still comes to what was shown."""
    state = TournamentState(tournament := tournament_of(by, night_id))
    if state.deal and "agree" not in request.POST:
        if request.method == "POST":
            messages.warning(request, "A deal has been made already. To change it, remove it under All that happened.")
        return back_to_night(tournament)
    form, offer = DealForm(posted(request), state, _players_left(state)), {}
    if form.is_valid():
        with refusals_on(form):
            if state.deal:  # the same form sent again gets its first answer, and any other is refused
                return announce(request, ending.make_deal(by, tournament, form.offer()))
            offer = _worked_out(state, form)
            if request.POST.get("agree") == offer["seen"]:
                return announce(request, ending.make_deal(by, tournament, form.offer(), offer["amounts"]))
            if "agree" in request.POST:
                raise RefusedError("The figures have changed. Check the new ones.")
    context = {
        "form": form,
        "night": tournament.night,
        "left": sum(state.prizes[: len(state.left)]),
        "chips": f"{state.chips:,}",
        "offer": offer,
    }
    return render_page(request, by, "tournaments/deal.html", context, status=422 if form.errors else 200)
