from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import State
from tracker.settleup.forms import ExpenseForm
from tracker.settleup.presenter import costs, latest_costs, shown_costs
from tracker.settleup.services import costs as services
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.MEMBER)
def expenses(request: HttpRequest, by: Actor) -> HttpResponse:
    page = Paginator(latest_costs(by.club), 30).get_page(request.GET.get("page"))
    return render_page(request, by, "settleup/expenses.html", {"costs": shown_costs(page, by.club), "pages": page})


@club_view(get=Role.SCORER, post=Role.SCORER)
def new_expense(request: HttpRequest, by: Actor, night_id: int | None = None) -> HttpResponse:
    nights = by.club.nights.exclude(state=State.DISCARDED)
    night = get_object_or_404(nights, pk=night_id) if night_id is not None else None
    form = ExpenseForm(posted(request), by, night)
    if form.is_valid():
        with refusals_on(form):
            cost = services.add_expense(by, night=night, **form.expense())
            undo_url = reverse("undo-expense", args=[by.club.pk, cost.pk])
            messages.success(request, f"Added: {cost.note}, {by.club.unit.show(cost.amount)}.", extra_tags=undo_url)
            return redirect("night", by.club.pk, night.pk) if night else redirect("expenses", by.club.pk)
    return render_page(request, by, "settleup/new_expense.html", {"form": form, "night": night})


@club_view(get=Role.MEMBER, post=Role.SCORER)
def expense(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """A cost as it stands, with its form. The address names the version that the form showed."""
    entry = get_object_or_404(costs(by.club), pk=pk)
    night = entry.towards.night if entry.towards and entry.towards.night.state != State.DISCARDED else None
    *earlier, latest = shown_costs(services.versions_of(entry), by.club)
    [seen] = shown_costs([entry], by.club)
    form = ExpenseForm(posted(request), by, night, seen)
    if form.is_valid():
        with refusals_on(form):
            saved = services.change_expense(by, entry, **form.expense())
            messages.success(request, "Nothing has changed." if saved == entry else "Saved.")
            return redirect("expense", by.club.pk, saved.pk)
    if latest.entry != entry or (form.is_bound and entry.voided):
        if form.is_bound:
            messages.warning(request, services.COST_HAS_CHANGED)
        return redirect("expense", by.club.pk, latest.entry.pk)
    previous = earlier[-1] if earlier else None
    if previous and (previous.entry.note, previous.payer, previous.shares) == (entry.note, seen.payer, seen.shares):
        previous = None  # it was removed and put back
    context = {"cost": seen, "previous": previous, "form": form, "night": night}
    return render_page(request, by, "settleup/expense.html", context)


@club_view(post=Role.SCORER)
def undo_expense(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    entry = services.void_expense(by, get_object_or_404(costs(by.club), pk=pk), "Logged by mistake")
    return redirect("expense", by.club.pk, entry.pk)


@club_view(post=Role.SCORER)
def restore_expense(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    entry = services.restore_expense(by, get_object_or_404(costs(by.club), pk=pk))
    return redirect("expense", by.club.pk, entry.pk)
