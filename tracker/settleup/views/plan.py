"""The Settle up page, a line's page, and the taps on a plan wherever it is shown."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.clubs.snapshots import snapshot
from tracker.clubs.writes import Actor
from tracker.ledger.queries import balances
from tracker.nights.models import Night, State
from tracker.settleup.dues import dues_of
from tracker.settleup.forms import GAMBLING, LineForm, PaymentForm
from tracker.settleup.models import Line, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.presenter import PlanPanel, ShownLine, alerts, shown_payments
from tracker.settleup.services import payments, plans
from tracker.settleup.tabs import state_of
from tracker.settleup.templatetags.settleup import home_dues
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page

_PAYMENTS_A_PAGE = 30
_ACTIONS = ("marked", "answered", "retracted", "undone", "restored")  # templates/settleup/status.html tells each


def id_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 18 else None


def _overview(request: HttpRequest, permissions: PaymentPermissions) -> dict[str, Any]:
    club, own = permissions.by.club, permissions.own
    panel, club_balances = PlanPanel(permissions, page=request.GET.get("page")), balances(club)
    return {
        "plan": panel,
        "own": dues_of(permissions.planner, own, club_balances) if own else None,
        "alerts": alerts(permissions),
        "balances": sorted(club_balances.items(), key=lambda item: -item[1]),
        "open_nights": club.nights.filter(state=State.OPEN).count(),
    }


def _night_shown(request: HttpRequest, by: Actor) -> Night | None:
    """`?on=` says where a tap was made: a night's id, `home`, or blank for Settle up."""
    night_id = id_in(request.GET.get("on", ""))
    return by.club.nights.filter(pk=night_id).first() if night_id else None


def _redirect_back(request: HttpRequest, by: Actor, payment: Payment | None = None, action: str = "") -> HttpResponse:
    if night := _night_shown(request, by):
        return redirect("night", by.club.pk, night.pk)
    query = f"?{urlencode({action: payment.pk})}" if payment and action else ""
    return redirect(reverse("settle-up", args=[by.club.pk]) + query)


@snapshot()
def _render_part(request: HttpRequest, by: Actor, **status: Any) -> HttpResponse:
    """Answer htmx with the part of the page that asked, and with `status` for the status line."""
    on = request.GET.get("on", "")
    context: dict[str, Any]
    if on == "home":
        dues = home_dues(by)
        context, is_waiting = {"dues": dues}, bool(dues.own and not dues.own.ready)
    else:
        permissions, night = PaymentPermissions(by), _night_shown(request, by)
        context = {"plan": PlanPanel(permissions, night)} if night else _overview(request, permissions)
        is_waiting = not context["plan"].now.ready and not context["plan"].failing
    if request.method != "POST" and is_waiting:
        return HttpResponse(status=204)
    code = 422 if "refusal" in status else 200
    return render_page(request, by, "settleup/tapped.html", context | status | {"on": on}, status=code)


def _payment_status(by: Actor, payment_id: int | None, action: str) -> dict[str, Any]:
    shown = shown_payments(by.club.payments.filter(pk=payment_id or 0), PaymentPermissions(by))
    return {"done": shown[0], "action": action} if shown else {}


def _tap(request: HttpRequest, by: Actor, action: str, act: Callable[[], Payment]) -> HttpResponse:
    if not is_htmx(request):
        return _redirect_back(request, by, act(), action)
    try:
        payment = act()
    except RefusedError as refusal:
        return _render_part(request, by, refusal=refusal)
    return _render_part(request, by, **_payment_status(by, payment.pk, action))


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def settle_up(request: HttpRequest, by: Actor) -> HttpResponse:
    permissions = PaymentPermissions(by)
    context = _overview(request, permissions)
    form = PaymentForm(posted(request), context["plan"].now, [player for player, _ in context["balances"]])
    if form.is_valid():
        with refusals_on(form):
            sides = form.cleaned_data["payer"].pk, form.cleaned_data["payee"].pk
            if not permissions.acts_for(*sides):
                raise RefusedError(permissions.refusal(*sides))
            return _redirect_back(request, by, payments.pay(by, **form.cleaned_data), "marked")
    for action in request.GET.keys() & _ACTIONS:
        context |= _payment_status(by, id_in(request.GET.get(action, "")), action)
    return render_page(request, by, "settleup/settle_up.html", context | {"form": form, "permissions": permissions})


@club_view(get=Role.MEMBER)
def plan(request: HttpRequest, by: Actor) -> HttpResponse:
    return _render_part(request, by) if is_htmx(request) else _redirect_back(request, by)


@club_view(post=Role.SCORER)
def plan_afresh(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    seen, status = get_object_or_404(by.club.plans, pk=pk), dict[str, Any]()
    try:
        if "undo" in request.POST:
            plans.undo_plan_afresh(by, seen)
            status = {"action": "plan_restored"}
        else:
            status = {"action": "planned", "new_plan": plans.plan_afresh(by, seen=seen)}
    except RefusedError as refusal:
        if not is_htmx(request):
            raise
        status = {"refusal": refusal}
    return _render_part(request, by, **status) if is_htmx(request) else _redirect_back(request, by)


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def line(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """Why this payment is asked for, and the ways to make it."""
    line, permissions = get_object_or_404(Line, club=by.club, pk=pk), PaymentPermissions(by)
    state = state_of(permissions.planner, line)
    form = LineForm(posted(request), by.club, state.left if state else 0)
    if form.is_valid():
        with refusals_on(form):
            act = payments.forgive if "forgive" in request.POST else payments.pay_or_confirm_line
            payment = act(by, line, form.cleaned_data["left"], form.cleaned_data["amount"])
            return _redirect_back(request, by, payment, "marked")
    if state is None or (form.is_bound and request.POST.get("left") != str(state.left)):
        messages.warning(
            request, payments.LINE_IS_GONE if form.is_bound else "The plan has changed. This is the new one."
        )
        return _redirect_back(request, by)
    made = shown_payments(line.payments.filter(entry__voided_by=None), permissions)
    shown = ShownLine(state, permissions, made[0].payment if made else None)
    return render_page(
        request, by, "settleup/line.html", {"shown": shown, "form": form, "warning": GAMBLING, "payments": made}
    )


@club_view(get=Role.MEMBER)
def payment_list(request: HttpRequest, by: Actor) -> HttpResponse:
    ids = by.club.payments.values_list("pk", flat=True)
    page = Paginator(ids, _PAYMENTS_A_PAGE).get_page(request.GET.get("page"))
    shown = shown_payments(by.club.payments.filter(pk__in=list(page)), PaymentPermissions(by))
    return render_page(request, by, "settleup/payments.html", {"payments": shown, "pages": page})


@club_view(post=Role.MEMBER)
def pay_line(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    line, seen_left = get_object_or_404(Line, club=by.club, pk=pk), id_in(request.POST.get("left", "")) or 0
    return _tap(request, by, "marked", lambda: payments.pay_or_confirm_line(by, line, seen_left))


def payee_tap(request: HttpRequest, payment: Payment) -> tuple[str, Callable[[Actor], Payment]]:
    """Whatever the payee says about a payment: its action for the status line, and the write."""
    if "retract" in request.POST:
        return "retracted", lambda by: payments.retract_answer(by, payment)
    if "acknowledge" in request.POST:
        return "", lambda by: payments.acknowledge_undo(by, payment)
    return "answered", lambda by: payments.answer(by, payment, "dispute" not in request.POST)


@club_view(post=Role.MEMBER)
def answer_payment(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    action, act = payee_tap(request, get_object_or_404(by.club.payments, pk=pk))
    return _tap(request, by, action, lambda: act(by))


def ask_before_undoing(request: HttpRequest) -> HttpResponse:
    """Send a POST on to the question, which is the GET of the same address."""
    return HttpResponse(headers={"HX-Redirect": request.path}) if is_htmx(request) else redirect(request.path)


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def void_payment(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """The question is asked here rather than by the button, since the payee may have confirmed after it was drawn."""
    payment, permissions = get_object_or_404(by.club.payments, pk=pk), PaymentPermissions(by)
    permissions.require(*payment.sides)
    if request.method != "POST":
        [shown] = shown_payments(by.club.payments.filter(pk=pk), permissions)
        asks = payments.undo_overrules_payee(permissions, payment)
        context = {"shown": shown, "overrules_payee": asks, "back": reverse("settle-up", args=[by.club.pk])}
        return render_page(request, by, "settleup/undo_payment.html", context)
    if payments.undo_overrules_payee(permissions, payment) and "sure" not in request.POST:
        return ask_before_undoing(request)
    return _tap(request, by, "undone", lambda: payments.void_payment(by, payment, "Marked by mistake"))


@club_view(post=Role.MEMBER)
def restore_payment(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    payment = get_object_or_404(by.club.payments, pk=pk)
    return _tap(request, by, "restored", lambda: payments.restore_payment(by, payment))
