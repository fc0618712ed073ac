"""Correcting a night. At an open table a change is saved at once, and on a closed night it is previewed first."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.ledger.details import CHANGEABLE, SIDE_MONEY
from tracker.ledger.models import Kind
from tracker.nights.changes import AnyChange, Remove, Restore
from tracker.nights.correction_forms import ADDABLE, EntryForm, GapForm, TotalsForm
from tracker.nights.feed import action_words, feed_items, words
from tracker.nights.services import closing, corrections
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.forms import Form
from tracker.web.pages import club_view, posted, refusals_on, render_page

# The preview's own fields. It sends every other one on as it came.
_PREVIEW_FIELDS = ("csrfmiddlewaretoken", "key", "previewed", "gap", "gap_to")


def _whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.removeprefix("-").isdigit() and len(text) < 20 else None


def _save_or_preview(
    request: HttpRequest, by: Actor, sheet: NightSheet, changes: Sequence[AnyChange]
) -> HttpResponse | dict[str, Any]:
    """The redirect after saving, or else the context of the preview."""
    night, previewed = sheet.night, _whole_number(request.POST.get("previewed", ""))
    gap_form = GapForm(request.POST, sheet)
    gap_choice = gap_form.choice(_whole_number(request.POST.get("gap", "")) or 0)
    if not night.is_open and previewed is None:
        preview = corrections.preview(by, night, changes, gap_choice)
        if preview.rows or preview.needs_gap_choice:
            fields = [(name, value) for name, value in request.POST.items() if name not in _PREVIEW_FIELDS]
            return {"preview": preview, "gap_size": abs(preview.gap), "gap_form": gap_form, "sent_fields": fields}
    if entry := corrections.correct(by, night, changes, gap_choice, previewed):
        undo_url = reverse("undo-correction", args=[by.club.pk, night.pk, entry.pk])
        messages.success(request, f"{action_words(entry, NightSheet(night))}.", extra_tags=undo_url)
    return redirect("night", by.club.pk, night.pk)


def _respond(
    request: HttpRequest,
    by: Actor,
    sheet: NightSheet,
    form: Form,
    changes: Sequence[AnyChange] | None,
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    """`changes` are None if there is nothing to save yet. A refusal goes on `form`."""
    context |= {"night": sheet.night, "sheet": sheet, "form": form}
    if changes is not None:
        with refusals_on(form):
            outcome = _save_or_preview(request, by, sheet, changes)
            if isinstance(outcome, HttpResponse):
                return outcome
            return render_page(request, by, template, context | outcome, status=200)
    return render_page(request, by, template, context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def change_entry(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    sheet = NightSheet(night_of(by, night_id))
    entry = get_object_or_404(sheet.night.table.entries, pk=pk)
    if entry.kind not in (SIDE_MONEY if sheet.night.is_tournament else CHANGEABLE):
        return redirect("note", by.club.pk, night_id, pk)
    latest = [each for each in sheet.entries if each.first_version_id == entry.first_version_id][-1]
    if request.method != "POST" and latest != entry:
        return redirect("change-entry", by.club.pk, night_id, latest.pk)

    form = EntryForm(posted(request), sheet, Kind(entry.kind), entry)
    changes: list[AnyChange] | None = None
    if "remove" in request.POST or "restore" in request.POST:
        changes = [Remove(entry, "Logged by mistake") if "remove" in request.POST else Restore(entry)]
        form.errors.clear()  # its fields do not matter to these
    elif form.is_valid():
        changes = form.changes()
    context = {"title": "Change an entry", "entry": entry, "words": words(entry, sheet), "is_replaced": latest != entry}
    return _respond(request, by, sheet, form, changes, "nights/change_entry.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def add_entry(request: HttpRequest, by: Actor, night_id: int, kind: str) -> HttpResponse:
    if kind not in ADDABLE:
        raise Http404
    sheet = NightSheet(night_of(by, night_id))
    form = EntryForm(posted(request), sheet, Kind(kind))
    changes = form.changes() if form.is_valid() else None
    return _respond(request, by, sheet, form, changes, "nights/change_entry.html", {"title": ADDABLE[Kind(kind)]})


@club_view(get=Role.SCORER, post=Role.SCORER)
def correct(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    sheet = NightSheet(night_of(by, night_id))
    if sheet.night.is_tournament:
        return redirect("night", by.club.pk, night_id)
    form = TotalsForm(posted(request), sheet)
    is_stale = form.is_bound and request.POST.get("revision") != str(sheet.revision)
    if is_stale and "previewed" not in request.POST:  # after a preview the service decides, since it knows a resend
        messages.error(
            request, "The night has changed since you looked, so nothing was saved. Here it is as it stands."
        )
        form = TotalsForm(None, sheet)
    entries = [item for item in reversed(feed_items(sheet, private=True)) if item.can_change or item.can_restore]
    context = {"entries": entries, "addable": ADDABLE.items()}
    return _respond(
        request, by, sheet, form, form.changes() if form.is_valid() else None, "nights/correct.html", context
    )


@club_view(post=Role.SCORER)
def undo(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    corrections.take_back(by, night, get_object_or_404(night.table.entries, pk=pk))
    messages.success(request, "The correction is undone.")
    return redirect("night", by.club.pk, night_id)


@club_view(post=Role.SCORER)
def reopen(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    closing.reopen(by, night_of(by, night_id))
    return redirect("night", by.club.pk, night_id)
