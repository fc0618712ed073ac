"""Booking and correcting a fund's money. At a closed night, each first shows whose money it moves."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.funds.forms import ACTIONS, EntryForm, LevyForm, NewEntryForm
from tracker.funds.presenter import shown_entries
from tracker.funds.services import money, night_changes, setup
from tracker.funds.views.funds import shown_fund
from tracker.ledger.funds import LEVIED
from tracker.ledger.models import Entry
from tracker.nights.correction_forms import GapForm
from tracker.nights.errors import GapError
from tracker.nights.gaps import GapChoice
from tracker.nights.models import NOT_DISCARDED, Night
from tracker.nights.sheet import NightSheet
from tracker.web.pages import club_view, posted, refusals_on, render_page

Write = Callable[[Actor, GapChoice | None], Any]
_NOT_PASSED_ON = ("csrfmiddlewaretoken", "key", "confirmed")


def _save_or_ask(request: HttpRequest, by: Actor, night: Night | None, write: Write) -> Any:
    """What the write gives, or else a page that asks who bears a gap, or whether to save."""
    if night is None or night.is_open:
        return write(by, None)
    gap_form = GapForm(request.POST, NightSheet(night))
    gap = gap_form.choice(1)
    if "confirmed" in request.POST:
        return write(by, gap)
    context: dict[str, Any] = {"night": night}
    try:
        context["effects"] = night_changes.preview(by, night, lambda writer: write(writer, gap))
    except GapError as error:
        context |= {"gap_error": error, "gap_form": gap_form}
    else:
        if not context["effects"]:
            return write(by, gap)
    left_out = (*_NOT_PASSED_ON, "gap_to") if "gap_form" in context else _NOT_PASSED_ON
    context["sent_fields"] = [(name, value) for name, value in request.POST.items() if name not in left_out]
    return render_page(request, by, "funds/confirm.html", context, status=200)


def _say(request: HttpRequest, by: Actor, entry: Entry, sentence: str, undo_route: str = "") -> None:
    [shown] = shown_entries(by.club, [entry])
    undo = reverse(undo_route, args=[by.club.pk, entry.pk]) if undo_route else ""
    messages.success(request, sentence.format(shown.words), extra_tags=undo)


@club_view(get=Role.SCORER, post=Role.SCORER)
def new_entry(request: HttpRequest, by: Actor, pk: int, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    (kind, title), shown = ACTIONS[action], shown_fund(by, pk)
    form = NewEntryForm(posted(request), by, kind, shown)
    if form.is_valid():
        values = form.cleaned_data
        with refusals_on(form):
            saved = _save_or_ask(
                request, by, values["night"], lambda by, gap: money.add_entry(by, shown.fund, kind, gap=gap, **values)
            )
            if isinstance(saved, HttpResponse):
                return saved
            _say(request, by, saved, "{}.", "remove-fund-entry")
            return redirect("fund", by.club.pk, pk)
        form.data = request.POST.copy()
        form.data["seen"] = str(shown.holds)  # the page shows what it holds, so sending it again is meant
    return render_page(request, by, "funds/new_entry.html", {"form": form, "title": title, "shown": shown})


def _entry(by: Actor, pk: int) -> Entry:
    return get_object_or_404(by.club.entries.exclude(fund=None), pk=pk)


@club_view(get=Role.MEMBER, post=Role.SCORER)
def entry_page(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """The address names the version that the form showed."""
    entry = _entry(by, pk)
    night, form = money.night_of(entry), EntryForm(posted(request), by, entry.kind, entry)
    if form.is_valid():
        values = form.cleaned_data
        with refusals_on(form):
            saved = _save_or_ask(request, by, night, lambda by, gap: money.change_entry(by, entry, gap=gap, **values))
            if isinstance(saved, HttpResponse):
                return saved
            _say(request, by, saved, "Saved: {}.")
            return redirect("fund", by.club.pk, entry.fund_id)
    *earlier, latest = shown_entries(by.club, money.versions_of(entry))
    if latest.entry != entry or (form.is_bound and entry.voided):
        if form.is_bound:
            messages.warning(request, money.HAS_CHANGED)
        return redirect("fund-entry", by.club.pk, latest.entry.pk)
    context = {
        "item": latest,
        "fund": entry.fund,
        "form": form,
        "was": earlier[-1].words if earlier and earlier[-1].words != latest.words else "",
        "is_levied": entry.kind in LEVIED,
        "is_by_hand": entry.kind in money.BY_HAND,
    }
    return render_page(request, by, "funds/entry.html", context)


@club_view(post=Role.SCORER)
def set_removed(request: HttpRequest, by: Actor, pk: int, removed: bool) -> HttpResponse:
    entry, service = _entry(by, pk), money.remove_entry if removed else money.restore_entry
    try:
        saved = _save_or_ask(request, by, money.night_of(entry), lambda by, gap: service(by, entry, gap))
    except ConflictError as refusal:
        messages.error(request, str(refusal))
        return redirect("fund-entry", by.club.pk, pk)
    if isinstance(saved, HttpResponse):
        return saved
    if removed:
        _say(request, by, saved, "Removed: {}.", "restore-fund-entry")
    else:
        _say(request, by, saved, "Put back: {}.", "remove-fund-entry")
    return redirect("fund", by.club.pk, entry.fund_id)


@club_view(get=Role.SCORER, post=Role.SCORER)
def levy(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = get_object_or_404(by.club.nights.filter(NOT_DISCARDED), pk=night_id)
    fund = get_object_or_404(by.club.funds, pk=pk)
    form = LevyForm(posted(request), NightSheet(night), setup.levy_at(fund, night))
    if form.is_valid():
        with refusals_on(form):
            saved = _save_or_ask(request, by, night, lambda by, gap: setup.set_levy(by, fund, night, **form.levy()))
            return saved if isinstance(saved, HttpResponse) else redirect("fund", by.club.pk, pk)
    context = {
        "title": f"{fund} on {night}",
        "about": "This changes only that night. Everyone who bought in pays once, unless they are let off.",
        "form": form,
        "button": "Save",
        "back": reverse("fund", args=[by.club.pk, pk]),
    }
    return render_page(request, by, "forms/page.html", context)
