from typing import IO, Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Role
from tracker.clubs.writes import Actor
from tracker.exports.club_file.reader import start_importing
from tracker.exports.club_file.writer import write_club_file
from tracker.exports.spreadsheets import TABLES
from tracker.imports import background
from tracker.imports.models import Task, TaskKind, TaskState
from tracker.imports.views import progress_page
from tracker.web.forms import Form
from tracker.web.pages import club_view, form_key, form_page, is_htmx, posted, refusals_on, render_page, user_of
from tracker.web.spreadsheets import download

_LINES_TO_WAIT_FOR = 2000  # a file this small is done before a page of progress could be read


def _file_stem(club: Club) -> str:
    return f"{slugify(club.name) or 'club'}-{club.date_at(timezone.now())}"


def table_download(by: Actor, table: str, kind: str) -> HttpResponse:
    if table not in TABLES:
        raise Http404
    return download(f"{_file_stem(by.club)}-{table}", kind, TABLES[table](by.club))


def club_download(by: Actor) -> FileResponse:
    name = f"{_file_stem(by.club)}.jsonl.gz"
    return FileResponse(write_club_file(by), as_attachment=True, filename=name, content_type="application/gzip")


def uploaded_club_file(request: HttpRequest) -> IO[bytes]:
    if (upload := request.FILES.get("file")) is None or upload.file is None:
        raise RefusedError("Choose the club’s file.", "file")
    return upload.file


@club_view(get=Role.MEMBER)
def table(request: HttpRequest, by: Actor, table: str, kind: str) -> HttpResponse:
    return table_download(by, table, kind)


@club_view(get=Role.OWNER)
def whole_club(request: HttpRequest, by: Actor) -> Any:
    return club_download(by)


@login_required
@form_page
def import_club(request: HttpRequest) -> HttpResponse:
    """The form, or with `?task=` the progress of the job that it started."""
    form, task = Form(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            task = start_importing(user_of(request), uploaded_club_file(request), form_key(request))
            if task.answers.get("lines", 0) > _LINES_TO_WAIT_FOR:
                return redirect(f"{reverse('bring-club')}?task={task.pk}")
            background.wait_for(task)
            return _welcome(request, task)
    elif (pk := request.GET.get("task", "")).isascii() and pk.isdigit() and len(pk) < 18:
        task = get_object_or_404(Task, pk=pk, kind=TaskKind.CLUB_FILE, user=user_of(request))
        if task.state == TaskState.RUNNING or is_htmx(request):
            return progress_page(request, None, task)
        if task.club:
            return _welcome(request, task)
    refusal = task.refusal if task and not form.errors else ""
    return render_page(request, None, "exports/bring.html", {"form": form, "refusal": refusal})


def _welcome(request: HttpRequest, task: Task) -> HttpResponse:
    messages.success(request, f"{task.club} is here. Accounts do not travel, so invite the others again.")
    return redirect("nights", task.club_id)
