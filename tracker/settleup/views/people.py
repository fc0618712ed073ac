from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.settleup.forms import GAMBLING, HandlesForm
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.presenter import dues
from tracker.settleup.services.options import change_handles
from tracker.settleup.statements import Statement
from tracker.settleup.tabs import settling
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.MEMBER)
def statement(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player, now = get_object_or_404(by.club.players, pk=pk), settling(by.club)
    told = Statement(by.club, now.terms.roster, player)
    context = {
        "player": told.player,
        "dues": dues(by, player, now),
        "pages": Paginator(told.items[::-1], 50).get_page(request.GET.get("page")),
        "has_handles": now.terms.options.pay_links and PaymentPermissions(by, now.terms.roster).speaks_for(pk),
    }
    return render_page(request, by, "settleup/statement.html", context)


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def handles(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    player, back = get_object_or_404(by.club.players, pk=pk), reverse("statement", args=[by.club.pk, pk])
    PaymentPermissions(by).require(pk)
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
