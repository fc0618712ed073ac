from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs import accounts, services
from tracker.clubs.forms import AliasForm, MergeForm, NewPlayersForm, PlayerForm
from tracker.clubs.models import Membership, Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.web.forms import Form
from tracker.web.pages import club_view, posted, refusals_on, render_page


def _merged_into(roster: Roster, player: Player) -> list[Player]:
    return [other for other in roster.everyone.values() if other != player and roster[other.pk] == player]


def _accounts_of(roster: Roster, player: Player) -> list[Membership]:
    """The members who play as this player, under any merged name."""
    return list(Membership.objects.filter(player__in=roster.ids_of(player.pk)).select_related("user"))


@club_view(get=Role.MEMBER, post=Role.SCORER)
def players(request: HttpRequest, by: Actor) -> HttpResponse:
    form = NewPlayersForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.add_players(by, form.cleaned_data["name"])
            return redirect("players", by.club.pk)
    roster = Roster(by.club)
    rows = [(player, _merged_into(roster, player)) for player in roster.current]
    archived = list(by.club.players.filter(archived=True, hidden=False, merged_into=None))
    return render_page(request, by, "clubs/players.html", {"form": form, "rows": rows, "archived": archived})


def _player_page(request: HttpRequest, by: Actor, player: Player, **forms: Form) -> HttpResponse:
    roster = Roster(by.club)
    context = {
        "player": player,
        "merged": _merged_into(roster, player),
        "aliases": [alias for alias in roster.other_names if roster[alias.player_id] == player],
        "account": by.club.memberships.filter(player__in=[player, *_merged_into(roster, player)]).first(),
        "invitations": accounts.open_invitations().filter(player=player) if by.owns else [],
        "player_form": PlayerForm(initial=vars(player)),
        "alias_form": AliasForm(auto_id="alias_%s"),
        "merge_form": MergeForm(None, roster, player.pk),
    }
    return render_page(request, by, "clubs/player.html", context | forms)


@club_view(get=Role.SCORER, post=Role.SCORER)
def player(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player = get_object_or_404(by.club.players, pk=pk)
    form = PlayerForm(posted(request), initial=vars(player))
    if form.is_valid():
        with refusals_on(form):
            services.change_player(by, player, **form.cleaned_data)
            return redirect("players", by.club.pk)
    return _player_page(request, by, player, player_form=form)


@club_view(post=Role.SCORER)
def add_alias(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player, form = get_object_or_404(by.club.players, pk=pk), AliasForm(request.POST, auto_id="alias_%s")
    if form.is_valid():
        with refusals_on(form):
            services.add_alias(by, player, form.cleaned_data["name"])
            return redirect("player", by.club.pk, pk)
    return _player_page(request, by, player, alias_form=form)


@club_view(post=Role.SCORER)
def remove_alias(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    alias = get_object_or_404(by.club.aliases, pk=pk)
    services.remove_alias(by, alias)
    return redirect("player", by.club.pk, Roster(by.club)[alias.player_id].pk)


@club_view(post=Role.OWNER)
def invite(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    services.invite(by, Role.MEMBER, get_object_or_404(by.club.players, pk=pk))
    return redirect(reverse("player", args=[by.club.pk, pk]) + "#claim")


@club_view(post=Role.OWNER)
def merge(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player = get_object_or_404(by.club.players, pk=pk)
    roster = Roster(by.club)
    form = MergeForm(request.POST, roster, pk)
    if form.is_valid():
        with refusals_on(form):
            into = form.cleaned_data["into"]
            holders = [_accounts_of(roster, each) for each in (player, into)]
            if all(holders) and holders[0] != holders[1] and "confirmed" not in request.POST:
                context = {"player": player, "into": into, "accounts": holders[0] + holders[1]}
                return render_page(request, by, "clubs/merge_accounts.html", context)
            services.merge(by, player, into)
            messages.success(request, f"{player}’s nights and balance now count as {into}’s.")
            return redirect("player", by.club.pk, into.pk)
    return _player_page(request, by, player, merge_form=form)


@club_view(post=Role.OWNER)
def unmerge(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player = services.unmerge(by, get_object_or_404(by.club.players, pk=pk))
    messages.success(request, f"{player} is a separate player again.")
    return redirect("players", by.club.pk)
