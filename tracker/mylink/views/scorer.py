"""The page on which a scorer makes, shows and revokes a player's link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.mylink import services
from tracker.mylink.access import LinkRules
from tracker.mylink.forms import NewLinkForm
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, posted, refusals_on, render_page


def _link_page(request: HttpRequest, by: Actor, player_id: int, back: str) -> HttpResponse:
    rules, form = LinkRules(by.club), NewLinkForm(posted(request), by)
    player = rules.roster[player_id]
    if form.is_valid():
        with refusals_on(form):
            if "revoke" in request.POST:
                services.revoke_links(by, player)
                messages.success(request, f"{player}’s link is revoked.")
            else:
                services.make_link(by, player, form.cleaned_data.get("can_join", False), "replace" in request.POST)
            return redirect(request.path)
    links = [(link, rules.lets_join(link)) for link in rules.links_of(player.pk)]
    context = {"player": player, "links": links, "has_account": rules.has_account(player.pk), "back": back}
    return render_page(request, by, "mylink/hand_out.html", context | {"form": form})


@club_view(get=Role.SCORER, post=Role.SCORER)
def player_link(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player = get_object_or_404(by.club.players, pk=pk, hidden=False)
    return _link_page(request, by, player.pk, reverse("player", args=[by.club.pk, pk]))


@club_view(get=Role.SCORER, post=Role.SCORER)
def seat_link(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    seat = get_object_or_404(night_of(by, night_id).seats, pk=pk)
    return _link_page(request, by, seat.player_id, reverse("night", args=[by.club.pk, night_id]))
