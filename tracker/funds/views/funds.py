"""The list of funds, one fund, its settings and its hand to beat."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.funds.forms import FundForm, HighHandForm
from tracker.funds.presenter import ShownFund, latest_entries, shown_entries, shown_funds
from tracker.funds.services import high_hands, setup
from tracker.web.pages import club_view, posted, refusals_on, render_page

_ENTRIES_A_PAGE = 30


def shown_fund(by: Actor, pk: int) -> ShownFund:
    for shown in shown_funds(by.club, only=pk):
        return shown
    raise Http404


@club_view(get=Role.MEMBER)
def fund_list(request: HttpRequest, by: Actor) -> HttpResponse:
    funds = sorted(shown_funds(by.club), key=lambda shown: shown.fund.retired)
    return render_page(request, by, "funds/list.html", {"funds": funds})


@club_view(get=Role.MEMBER, post=Role.SCORER)
def fund_page(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """Its form types in a high hand."""
    shown, form = shown_fund(by, pk), HighHandForm(posted(request), by)
    if form.is_valid():
        with refusals_on(form):
            high_hands.type_high_hand(by, shown.fund, **form.cleaned_data)
            return redirect("fund", by.club.pk, pk)
    page = Paginator(latest_entries(shown.fund), _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "shown": shown,
        "fund": shown.fund,
        "form": form,
        "entries": shown_entries(by.club, page),
        "pages": page,
        "tonight": setup.live_nights(by.club).first(),
    }
    return render_page(request, by, "funds/fund.html", context)


@club_view(get=Role.OWNER, post=Role.OWNER)
def settings(request: HttpRequest, by: Actor, pk: int | None = None) -> HttpResponse:
    fund = None if pk is None else get_object_or_404(by.club.funds, pk=pk)
    form = FundForm(posted(request), by, fund)
    if form.is_valid():
        with refusals_on(form):
            values = form.cleaned_data
            saved = setup.change_fund(by, fund, **values) if fund else setup.start_fund(by, **values)
            return redirect("fund", by.club.pk, saved.pk)
    if fund:
        context = {"title": "Change the fund", "button": "Save", "back": reverse("fund", args=[by.club.pk, pk])}
    else:
        context = {"title": "Start a fund", "button": "Start it", "back": reverse("funds", args=[by.club.pk])}
    return render_page(request, by, "forms/page.html", context | {"form": form})


@club_view(post=Role.SCORER)
def take_from_hand(request: HttpRequest, by: Actor, pk: int, hand_id: int) -> HttpResponse:
    fund, hand = get_object_or_404(by.club.funds, pk=pk), get_object_or_404(by.club.hands, pk=hand_id)
    high_hand = high_hands.take_from_hand(by, fund, hand)
    undo = reverse("remove-high-hand", args=[by.club.pk, high_hand.pk])
    messages.success(request, f"This is the hand to beat for {fund}.", extra_tags=undo)
    return redirect("hand", by.club.pk, hand.night_id, hand.pk)


@club_view(post=Role.SCORER)
def set_removed(request: HttpRequest, by: Actor, pk: int, removed: bool) -> HttpResponse:
    high_hand = high_hands.set_removed(by, get_object_or_404(by.club.high_hands, pk=pk), removed)
    if removed:
        messages.success(
            request, "The hand is removed.", extra_tags=reverse("restore-high-hand", args=[by.club.pk, pk])
        )
    return redirect("fund", by.club.pk, high_hand.fund_id)
