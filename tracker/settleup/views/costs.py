from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import Night
from tracker.nights.views.table import night_of
from tracker.settleup.forms import ExpenseForm
from tracker.settleup.presenter import costs, shown_costs
from tracker.settleup.services.costs import add_expense, void_expense
from tracker.web.pages import club_view, posted, refusals_on, render_page


def _back(by: Actor, night: Night | None) -> HttpResponse:
    return redirect("night", by.club.pk, night.pk) if night else redirect("expenses", by.club.pk)


@club_view(get=Role.MEMBER)
def expenses(request: HttpRequest, by: Actor) -> HttpResponse:
    pages = Paginator(costs(by.club).values_list("pk", flat=True), 30).get_page(request.GET.get("page"))
    context = {"costs": shown_costs(costs(by.club).filter(pk__in=list(pages)), by.club), "pages": pages}
    return render_page(request, by, "settleup/expenses.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def new_expense(request: HttpRequest, by: Actor, night_id: int | None = None) -> HttpResponse:
    night = night_of(by, night_id) if night_id is not None else None
    form = ExpenseForm(posted(request), by, night)
    if form.is_valid():
        with refusals_on(form):
            add_expense(by, night=night, **form.expense())
            return _back(by, night)
    return render_page(request, by, "settleup/new_expense.html", {"form": form, "night": night})


@club_view(post=Role.SCORER)
def undo_expense(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    entry = void_expense(by, get_object_or_404(costs(by.club), pk=pk), "Logged by mistake")
    return _back(by, entry.towards.night if entry.towards and "on_night" in request.POST else None)
