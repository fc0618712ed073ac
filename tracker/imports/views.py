from datetime import date

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.imports import hand_services, services
from tracker.imports.forms import ConfirmForm, GapsForm, HandsForm, uploads
from tracker.imports.models import Batch, Stage
from tracker.imports.preview import Preview
from tracker.imports.sheet_forms import AnswerForm, SheetForm
from tracker.imports.tallies import report
from tracker.nights.sheet import NightSheet
from tracker.web.forms import Form
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page


@club_view(get=Role.SCORER, post=Role.SCORER)
def imports(request: HttpRequest, by: Actor) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("import", by.club.pk, services.upload(by, uploads(request)).pk)
    batches = by.club.batches.exclude(stage=Stage.PREVIEW).annotate(files=Count("sources")).order_by("-pk")
    return render_page(request, by, "imports/upload.html", {"form": form, "batches": batches.select_related("made_by")})


@club_view(get=Role.SCORER, post=Role.SCORER)
def batch(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    batch = get_object_or_404(by.club.batches, pk=pk)
    if batch.stage != Stage.PREVIEW:
        return redirect("import", by.club.pk, pk) if request.method == "POST" else _done(request, by, batch)

    preview = Preview.of(batch)
    form = ConfirmForm(posted(request), preview)
    if form.is_valid():
        with refusals_on(form):
            services.confirm(by, batch, form.cleaned_data.get("cents"), form.cleaned_data.get("paid"), form.names())
            return redirect("import", by.club.pk, pk)
    found = sorted(preview.found, key=lambda each: each.date or date.min)
    numbers = {part: number for number, part in enumerate(preview.parts, 1)}
    context = {
        "batch": batch,
        "preview": preview,
        "form": form,
        "sheets": [
            (number, part) for part, number in numbers.items() if not part.is_ledger or part.notes or part.skipped
        ],
        "questions": [(numbers[part], part, AnswerForm(None, part, numbers[part])) for part in preview.problems],
        "repeats": [(f"{numbers[each.item.part]}-{each.item.place}", each) for each in found if each.repeat],
        "flagged": [each for each in found if each.is_new and (each.notes or each.item.gap)],
        "new": [each for each in found if each.is_new],
        "players": Roster(by.club).current,
    }
    return render_page(request, by, "imports/preview.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def sheet(request: HttpRequest, by: Actor, pk: int, number: int) -> HttpResponse:
    """How one sheet is read. An answer to the preview's question comes here too."""
    batch = get_object_or_404(by.club.batches, pk=pk)
    if batch.stage != Stage.PREVIEW:
        return redirect("import", by.club.pk, pk)
    preview = Preview.of(batch)
    if not 1 <= number <= len(preview.parts):
        raise Http404
    part, answering = preview.parts[number - 1], "answer" in request.POST
    form = AnswerForm(request.POST, part, number) if answering else SheetForm(posted(request), part)
    if form.is_valid():
        with refusals_on(form):
            services.correct(by, batch, {number: form.changes()})
            return redirect("import", by.club.pk, pk) if answering else redirect("import-sheet", by.club.pk, pk, number)
    found = [each for each in preview.found if each.item.part is part]
    context = {"batch": batch, "part": part, "form": form, "found": found, "answering": answering}
    return render_page(request, by, "imports/sheet.html", context)


@club_view(post=Role.SCORER)
def repeats(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """Which of the nights that look like repeats are different ones."""
    batch = get_object_or_404(by.club.batches, pk=pk)
    ticked, changes = set(request.POST.getlist("different")), {}
    for number, part in enumerate(Preview.of(batch).parts if batch.stage == Stage.PREVIEW else (), 1):
        if not part.problem:
            changes[number] = {"different": [item.place for item in part.items if f"{number}-{item.place}" in ticked]}
    services.correct(by, batch, changes)
    return redirect("import", by.club.pk, pk)


@club_view(post=Role.SCORER)
def share_gaps(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    return _done(request, by, get_object_or_404(by.club.batches, pk=pk))


def _done(request: HttpRequest, by: Actor, batch: Batch) -> HttpResponse:
    nights = services.nights_of(batch)
    still_open = [NightSheet(night) for night in nights if night.is_open]
    players = {row.player for each in still_open for row in each.played}
    form = GapsForm(posted(request), sorted(players, key=lambda player: player.key))
    if request.method == "POST" and not still_open:
        return redirect("import", by.club.pk, batch.pk)
    if form.is_valid():
        with refusals_on(form):
            answers = form.cleaned_data
            services.share_gaps(by, batch, answers["share_gap"], answers["leave_out"], answers["seen_gaps"])
            messages.success(request, f"Closed {len(still_open)} night{'s' * (len(still_open) > 1)}.")
            return redirect("import", by.club.pk, batch.pk)
    context = {
        "batch": batch,
        "nights": nights,
        "entries": services.entries_of(batch),
        "open": still_open,
        "gaps": sum(abs(each.gap) for each in still_open),
        "form": form,
    }
    return render_page(request, by, "imports/done.html", context)


@club_view(post=Role.SCORER)
def undo(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    services.undo(by, get_object_or_404(by.club.batches, pk=pk))
    messages.success(request, "The import is undone.")
    return redirect("imports", by.club.pk)


@club_view(get=Role.SCORER, post=Role.SCORER)
def hand_imports(request: HttpRequest, by: Actor) -> HttpResponse:
    form = HandsForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            batch = hand_services.upload(by, uploads(request, hand_services.MAX_BYTES), **form.cleaned_data)
            return redirect("hand-import", by.club.pk, batch.pk)
    return render_page(request, by, "imports/hands.html", {"form": form, "batches": by.club.hand_batches.all()[:30]})


@club_view(get=Role.SCORER, post=Role.SCORER)
def hand_import(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    batch = get_object_or_404(by.club.hand_batches, pk=pk)
    if request.method == "POST":
        (hand_services.run_again if "again" in request.POST else hand_services.undo)(by, batch)
        return redirect("hand-import", by.club.pk, pk)
    context = {"batch": batch, **report(batch)}
    return render_page(
        request, by, "imports/hands_report.html" if is_htmx(request) else "imports/hands_done.html", context
    )
