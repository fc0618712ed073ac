from django.http import HttpRequest, HttpResponse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.ledger.queries import results_by_table
from tracker.nights.models import State
from tracker.nights.sheet import NightSheet
from tracker.schedule.presenter import next_game_card
from tracker.web.pages import club_view, render_page

MAX_OPEN_NIGHTS = 3  # an import can leave many open, and the Nights tab lists them all


@club_view(get=Role.MEMBER)
def home(request: HttpRequest, by: Actor) -> HttpResponse:
    open_nights = by.club.nights.filter(state=State.OPEN).select_related("table")
    last_night = by.club.nights.filter(state=State.CLOSED, table__entries__isnull=False).first()
    results = results_by_table(by.club, [last_night.table_id]).get(last_night.table_id, {}) if last_night else {}
    context = {
        "open_sheets": [NightSheet(night) for night in open_nights[:MAX_OPEN_NIGHTS]],
        "more_open": max(open_nights.count() - MAX_OPEN_NIGHTS, 0),
        "card": next_game_card(by.club, by.player_id, for_member=True),
        "last_night": last_night,
        "last_results": sorted(results.items(), key=lambda result: -result[1]),
    }
    return render_page(request, by, "home/home.html", context)
