from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import slugify

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Role
from tracker.clubs.views.accounts import form_page
from tracker.clubs.writes import Actor, IdempotencyKey
from tracker.exports.club_file.reader import import_club_file
from tracker.exports.club_file.writer import write_club_file
from tracker.exports.spreadsheets import TABLES
from tracker.web.forms import Form
from tracker.web.pages import club_view, form_key, posted, refusals_on, render_page, user_of
from tracker.web.spreadsheets import download


def _file_stem(club: Club) -> str:
    return f"{slugify(club.name) or 'club'}-{club.date_at(timezone.now())}"


def table_download(by: Actor, table: str, kind: str) -> HttpResponse:
    if table not in TABLES:
        raise Http404
    return download(f"{_file_stem(by.club)}-{table}", kind, TABLES[table](by.club))


def club_download(by: Actor) -> FileResponse:
    name = f"{_file_stem(by.club)}.jsonl.gz"
    return FileResponse(write_club_file(by), as_attachment=True, filename=name, content_type="application/gzip")


def import_upload(request: HttpRequest, key: IdempotencyKey | None) -> Club:
    if (upload := request.FILES.get("file")) is None or upload.file is None:
        raise RefusedError("Choose the club’s file.", "file")
    return import_club_file(user_of(request), upload.file, key)


@club_view(get=Role.MEMBER)
def table(request: HttpRequest, by: Actor, table: str, kind: str) -> HttpResponse:
    return table_download(by, table, kind)


@club_view(get=Role.OWNER)
def whole_club(request: HttpRequest, by: Actor) -> Any:
    return club_download(by)


@login_required
@form_page
def import_club(request: HttpRequest) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            club = import_upload(request, form_key(request))
            messages.success(request, f"{club} is here. Accounts do not travel, so invite the others again.")
            return redirect("nights", club.pk)
    return render_page(request, None, "exports/bring.html", {"form": form})
