from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.settleup.dues import dues_of
from tracker.settleup.forms import GAMBLING, HandlesForm
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.services.options import change_handles
from tracker.settleup.statements import Statement
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.MEMBER)
def statement(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player, permissions = get_object_or_404(by.club.players, pk=pk), PaymentPermissions(by)
    found, shows_all = Statement(by.club, permissions.roster, player), "all" in request.GET
    everything, folded = found.items, found.folded
    context = {
        "player": found.player,
        "dues": dues_of(permissions.planner, player),
        "pages": Paginator((everything if shows_all else folded)[::-1], 50).get_page(request.GET.get("page")),
        "shows_all": shows_all,
        "has_folded": len(folded) < len(everything),
        "has_handles": permissions.planner.options.pay_links and permissions.acts_as(pk),
    }
    return render_page(request, by, "settleup/statement.html", context)


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def handles(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player, back = get_object_or_404(by.club.players, pk=pk), reverse("statement", args=[by.club.pk, pk])
    PaymentPermissions(by).require_self(pk)
    form = HandlesForm(posted(request), player)
    if form.is_valid():
        with refusals_on(form):
            holder = form.cleaned_data.pop("holder", "")
            change_handles(by, player, form.cleaned_data, holder)
            messages.success(request, "Saved.")
            return redirect(back)
    about = f"Whoever is asked to pay {player} gets a link and a QR code for each of these. {GAMBLING}"
    context = {"form": form, "title": f"How to pay {player}", "about": about, "button": "Save", "back": back}
    return render_page(request, by, "forms/page.html", context)
