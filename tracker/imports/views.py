from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.imports import background, gaps, hand_services, services
from tracker.imports.confirming import check_answers
from tracker.imports.forms import ConfirmForm, GapsForm, uploads
from tracker.imports.models import Batch, Booking, HandBatch, HandStage, Stage, Task, TaskState
from tracker.imports.preview import Preview
from tracker.imports.readers.choices import ENCODINGS
from tracker.imports.readers.parts import ParsedSheet
from tracker.imports.sheet_forms import AnswerForm, SheetForm
from tracker.imports.tallies import report
from tracker.imports.undoing import entries_of
from tracker.web.forms import Form
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page

_ITEMS_TO_WAIT_FOR = 100  # an import this small is done before a page of progress could be read
_ITEMS_SHOWN = 200


def progress_page(request: HttpRequest, by: Actor | None, task: Task | None) -> HttpResponse:
    """The page polls its own address, and reloads when the task is over."""
    if task is None or task.state != TaskState.RUNNING:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    context = {"task": task, "percent": task.percent, "failing": background.is_failing(task)}
    return render_page(request, by, "imports/progress.html" if is_htmx(request) else "imports/working.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def imports(request: HttpRequest, by: Actor) -> HttpResponse:
    """The one place to bring any file."""
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("import", by.club.pk, services.upload(by, uploads(request)).pk)
    running = Task.objects.filter(club=by.club, state=TaskState.RUNNING).values("batch")
    results = by.club.batches.exclude(stage=Stage.PREVIEW).exclude(sources=None) | by.club.batches.filter(
        pk__in=running
    )
    context = {
        "form": form,
        "batches": results.annotate(files=Count("sources", distinct=True)).order_by("-pk").select_related("made_by"),
        "hand_batches": by.club.hand_batches.exclude(stage=HandStage.PREVIEW).select_related("made_by"),
    }
    return render_page(request, by, "imports/upload.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def batch(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    task = Task.objects.filter(club=by.club, batch=pk).first()  # before the batch, which its job may change meanwhile
    batch = get_object_or_404(by.club.batches, pk=pk)
    is_running = task is not None and task.state == TaskState.RUNNING
    if request.method == "POST" and (is_running or batch.stage != Stage.PREVIEW):
        return redirect("import", by.club.pk, pk)
    if is_running or (is_htmx(request) and request.method == "GET"):
        return progress_page(request, by, task)
    if batch.stage != Stage.PREVIEW:
        return _done(request, by, batch)
    return _preview(request, by, batch, task)


def _encodings(numbers: dict[ParsedSheet, int]) -> list[tuple[str, list[tuple[int, ParsedSheet]]]]:
    """Each encoding that was used, with the first sheet of each file that was read in it."""
    first_sheets = {part.file: (number, part) for part, number in reversed(numbers.items()) if not part.skipped}
    found = defaultdict(list)
    for number, part in reversed(first_sheets.values()):
        if part.encoding:
            found[ENCODINGS.get(part.encoding, part.encoding)].append((number, part))
    return list(found.items())


def _heading(preview: Preview, has_hands: bool) -> str:
    if preview.asking:
        return "Before the import"
    if preview.nights:
        return "1 new night" if len(preview.nights) == 1 else f"{len(preview.nights)} new nights"
    if preview.new:
        return "Balances to import"
    return "Hands to import" if has_hands else "No new nights"


def _preview(request: HttpRequest, by: Actor, batch: Batch, refused: Task | None) -> HttpResponse:
    preview, hands = Preview.of(batch), batch.waiting_hands
    form = ConfirmForm(posted(request), preview, bool(hands), refused.answers if refused else {})
    if form.is_valid():
        with refusals_on(form):
            answers = form.answers()
            if preview.asking and not preview.problems:
                raise ConflictError("Say first whether the amounts are running totals.")
            if (encoding := form.cleaned_data.get("hands_encoding")) is not None:
                services.choose_encoding_of_hands(replace(by, key=None), batch, encoding)
            if preview.problems or not hands:
                check_answers(preview, answers.get("cents"), answers.get("paid"))
            services.start_confirming(by, batch, **answers)
            if len(preview.new) <= _ITEMS_TO_WAIT_FOR:
                services.finish(by, batch)
            return redirect("import", by.club.pk, batch.pk)
    found = sorted(preview.found, key=lambda each: each.date or date.min)
    numbers = {part: number for number, part in enumerate(preview.parts, 1)}
    new = [each for each in found if each.is_new]
    context = {
        "batch": batch,
        "preview": preview,
        "form": form,
        "refusal": refused.refusal if refused and not form.is_bound else "",
        "hand_files": list(hands.files.values_list("name", flat=True)) if hands else [],
        "sheets": [
            (number, part) for part, number in numbers.items() if not part.is_ledger or part.notes or part.skipped
        ],
        "questions": [(numbers[part], part, AnswerForm(None, part, numbers[part])) for part in preview.asking],
        "repeats": [(f"{numbers[each.item.part]}-{each.item.place}", each) for each in found if each.repeat],
        "flagged": [each for each in new if each.notes or each.item.gap],
        "unbalanced": sum(bool(each.item.gap) for each in new),
        "noted_sheets": [part for part in preview.parts if part.notes and not part.skipped],
        "encodings": _encodings(numbers),
        "heading": _heading(preview, bool(hands)),
        "new": new,
        "listed": new[-_ITEMS_SHOWN:],
        "players": Roster(by.club).current,
    }
    return render_page(request, by, "imports/preview.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def sheet(request: HttpRequest, by: Actor, pk: int, number: int) -> HttpResponse:
    """How one sheet is read. An answer to the preview's question comes here too."""
    batch = get_object_or_404(by.club.batches, pk=pk)
    if batch.stage != Stage.PREVIEW or batch.running_task:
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
    hands = HandBatch.objects.filter(came_with=batch).first()
    if hands and request.method == "GET" and not batch.sources.exists():
        return redirect("hand-import", by.club.pk, hands.pk)
    nights = services.nights_of(batch)
    still_open = gaps.open_sheets(batch)
    players = {row.player for each in still_open for row in each.played}
    form = GapsForm(posted(request), sorted(players, key=lambda player: player.key))
    if request.method == "POST" and not still_open:
        return redirect("import", by.club.pk, batch.pk)
    if form.is_valid():
        with refusals_on(form):
            answers = form.cleaned_data
            gaps.share_gaps(by, batch, answers["share_gap"], answers["leave_out"], answers["seen_gaps"])
            messages.success(
                request, "Closed 1 night." if len(still_open) == 1 else f"Closed {len(still_open)} nights."
            )
            return redirect("import", by.club.pk, batch.pk)
    context = {
        "batch": batch,
        "nights": nights,
        "entries": entries_of(batch),
        "hands": hands,
        "last_task": batch.tasks.first(),
        "open": still_open,
        "gaps": sum(abs(each.gap) for each in still_open),
        "form": form,
    }
    return render_page(request, by, "imports/done.html", context)


@club_view(post=Role.SCORER)
def undo(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    batch = get_object_or_404(by.club.batches, pk=pk)
    if batch.stage != Stage.UNDONE and not batch.running_task:  # a second tap goes where the first did
        services.start_undoing(by, batch)
        if Booking.objects.filter(source__batch=batch).count() <= _ITEMS_TO_WAIT_FOR:
            services.finish(by, batch)
    return redirect("import", by.club.pk, pk)


@club_view(get=Role.SCORER, post=Role.SCORER)
def hand_import(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    batch = get_object_or_404(by.club.hand_batches.exclude(stage=HandStage.PREVIEW), pk=pk)
    if request.method == "POST":
        with suppress(ConflictError):  # it has been done already, as the page will show
            if "again" in request.POST:
                hand_services.run_again(by, batch)
            else:
                hand_services.start_undoing(by, batch)
                if batch.tallies.count() <= _ITEMS_TO_WAIT_FOR:
                    services.finish(by, batch)
        return redirect("hand-import", by.club.pk, pk)
    if batch.stage == HandStage.WAITING:
        context = {"percent": batch.percent, **report(batch)}
        return render_page(
            request, by, "imports/progress.html" if is_htmx(request) else "imports/working.html", context
        )
    if (task := batch.running_task) or is_htmx(request):
        return progress_page(request, by, task)
    batch.refresh_from_db()  # an undo may have ended since it was read
    return render_page(
        request, by, "imports/hands_done.html", {"batch": batch, "last_task": batch.tasks.first(), **report(batch)}
    )
