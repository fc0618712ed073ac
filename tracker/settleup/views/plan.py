"""The settle-up page, and the taps on a plan wherever it is shown."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import State
from tracker.settleup.forms import GAMBLING, LineForm, PaymentForm
from tracker.settleup.models import AWAITED, Line, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.presenter import ShownLine, panel, shown_payments
from tracker.settleup.services import payments
from tracker.settleup.tabs import settling
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page


def _history(request: HttpRequest, by: Actor) -> dict[str, Any]:
    answered = by.club.payments.exclude(AWAITED)
    pages = Paginator(answered.values_list("pk", flat=True), 15).get_page(request.GET.get("page"))
    return {"payments": shown_payments(answered.filter(pk__in=list(pages)), PaymentPermissions(by)), "pages": pages}


def _show_plan(request: HttpRequest, by: Actor, **extra: Any) -> HttpResponse:
    """Answer htmx with the part that asked: `?on=` is a night's id, `home`, or blank for the settle-up page."""
    on = request.GET.get("on", "")
    night = by.club.nights.filter(pk=on, state=State.CLOSED).first() if on.isdecimal() and len(on) < 18 else None
    if not is_htmx(request):
        if "refusal" in extra:
            raise extra["refusal"]
        return redirect("night", by.club.pk, night.pk) if night else redirect("settle-up", by.club.pk)
    plan = panel(by, night)
    if request.method != "POST" and not plan["now"].ready and not plan["failing"]:
        return HttpResponse(status=204)
    context = {"plan": plan, "on": on, **({} if on else _history(request, by)), **extra}
    return render_page(request, by, "settleup/tapped.html", context, status=422 if "refusal" in extra else 200)


def _tap(request: HttpRequest, by: Actor, act: Callable[[], Payment]) -> HttpResponse:
    try:
        done = act()
    except RefusedError as refusal:
        return _show_plan(request, by, refusal=refusal)
    return _show_plan(request, by, done=shown_payments(by.club.payments.filter(pk=done.pk), PaymentPermissions(by))[0])


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def settle_up(request: HttpRequest, by: Actor) -> HttpResponse:
    plan = panel(by)
    form = PaymentForm(posted(request), plan["now"])
    if form.is_valid():
        with refusals_on(form):
            payer, payee = form.cleaned_data["payer"], form.cleaned_data["payee"]
            if refusal := PaymentPermissions(by).refusal(payer.pk, payee.pk):
                raise RefusedError(refusal)
            payments.pay(by, **form.cleaned_data)
            return redirect("settle-up", by.club.pk)
    context = {"plan": plan, "form": form, "open_nights": by.club.nights.filter(state=State.OPEN).count()}
    return render_page(request, by, "settleup/settle_up.html", context | _history(request, by))


@club_view(get=Role.MEMBER)
def plan(request: HttpRequest, by: Actor) -> HttpResponse:
    return _show_plan(request, by)


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def line(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """Why this payment is asked for, and the ways to make it."""
    line, now = get_object_or_404(Line, club=by.club, pk=pk), settling(by.club)
    found = now.open_line(line)
    form = LineForm(posted(request), by.club, found.left if found else 0)
    if form.is_valid():
        with refusals_on(form):
            act = payments.forgive if "forgive" in request.POST else payments.pay_line
            act(by, line, form.cleaned_data["left"], form.cleaned_data["amount"])
            return redirect("settle-up", by.club.pk)
    if found is None or (form.is_bound and request.POST.get("left") != str(found.left)):
        messages.warning(request, "That payment has been marked already, or the plan has changed. Nothing was booked.")
        return redirect("settle-up", by.club.pk)
    shown = ShownLine(found, now.terms, PaymentPermissions(by, now.terms.roster))
    context = {"shown": shown, "form": form, "warning": GAMBLING, "may_forgive": shown.voice.speaks_for(line.payee_id)}
    return render_page(request, by, "settleup/line.html", context)


@club_view(post=Role.MEMBER)
def pay_line(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    line, seen = get_object_or_404(Line, club=by.club, pk=pk), request.POST.get("left", "")
    return _tap(request, by, lambda: payments.pay_line(by, line, int(seen[:20]) if seen.isdecimal() else 0))


@club_view(post=Role.MEMBER)
def answer_payment(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    payment = get_object_or_404(by.club.payments, pk=pk)
    return _tap(request, by, lambda: payments.answer(by, payment, "dispute" not in request.POST))


@club_view(post=Role.MEMBER)
def void_payment(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    payment = get_object_or_404(by.club.payments, pk=pk)
    return _tap(request, by, lambda: payments.void_payment(by, payment, "Marked by mistake"))
