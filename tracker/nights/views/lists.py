from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.ledger.queries import results_by_table
from tracker.nights.forms import PastNightForm, StartForm
from tracker.nights.models import State
from tracker.nights.services import closing, seating
from tracker.nights.sheet import NightSheet
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.MEMBER)
def nights(request: HttpRequest, by: Actor) -> HttpResponse:
    closed = Paginator(by.club.nights.filter(state=State.CLOSED), 24).get_page(request.GET.get("page"))
    results = results_by_table(by.club, [night.table_id for night in closed])
    ranked = [(night, sorted(results.get(night.table_id, {}).items(), key=lambda item: -item[1])) for night in closed]
    still_open = by.club.nights.filter(state=State.OPEN).select_related("table") if closed.number == 1 else []
    context = {"open": [NightSheet(night) for night in still_open], "closed": ranked, "pages": closed}
    return render_page(request, by, "nights/list.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def start(request: HttpRequest, by: Actor) -> HttpResponse:
    form = StartForm(posted(request), by.club, by.player_id)
    if form.is_valid():
        with refusals_on(form):
            return redirect("night", by.club.pk, seating.start(by, **form.cleaned_data).pk)
    still_open = by.club.nights.filter(state=State.OPEN)[:3]
    return render_page(request, by, "nights/start.html", {"form": form, "still_open": still_open})


@club_view(get=Role.SCORER, post=Role.SCORER)
def past(request: HttpRequest, by: Actor) -> HttpResponse:
    more = "more" in request.POST
    form = PastNightForm(posted(request), by.club, spare=4 if more else 0)
    if not more and form.is_valid():
        with refusals_on(form):
            night = closing.add_past_night(by, form.cleaned_data["date"], form.rows, form.cleaned_data["paid"])
            return redirect("count" if night.is_open else "night", by.club.pk, night.pk)
    if more:
        form.errors.clear()  # it is not finished yet
    context = {"form": form, "players": Roster(by.club).current}
    return render_page(request, by, "nights/past.html", context, status=200 if more else None)
