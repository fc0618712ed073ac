"""The pages that a player's link opens, and the taps on them."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.errors import RefusedError
from tracker.clubs.snapshots import snapshot
from tracker.clubs.writes import Actor
from tracker.money.amounts import AmountError
from tracker.mylink.access import LinkRules, acting_through
from tracker.mylink.models import PlayerLink
from tracker.mylink.presenter import LinkView
from tracker.mylink.views.opening import READ, WRITE, link_view, render_link_page
from tracker.nights.views.table import is_unchanged, label_answer
from tracker.settleup.forms import GAMBLING
from tracker.settleup.models import Payment
from tracker.settleup.services import payments
from tracker.settleup.views.plan import ask_before_undoing, id_in, payee_tap
from tracker.web.pages import form_key, is_htmx

_ROWS_A_PAGE = 50


@snapshot()
def render_home(request: HttpRequest, link: PlayerLink, done: Payment | None = None, **status: Any) -> HttpResponse:
    """`done` and `status` are for templates/settleup/status.html."""
    mine = LinkView(link, request.GET.get("page"))
    if done:
        status["done"] = mine.shown(done)
    context = {"mine": mine, "plan": mine.plan, "warning": GAMBLING, "can_join": LinkRules(link.club).lets_join(link)}
    template = "mylink/update.html" if is_htmx(request) else "mylink/home.html"
    response = render_link_page(request, link, template, context | status, 422 if "refusal" in status else 200)
    return label_answer(response, link.club)


@link_view(*READ)
def home(request: HttpRequest, link: PlayerLink) -> HttpResponse:
    if is_unchanged(request, link.club):
        return HttpResponse(status=204)
    return render_home(request, link)


@link_view(*READ)
def statement(request: HttpRequest, link: PlayerLink) -> HttpResponse:
    mine = LinkView(link)
    pages = Paginator(mine.statement, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render_link_page(request, link, "mylink/statement.html", {"mine": mine, "pages": pages})


@link_view(*READ)
def results(request: HttpRequest, link: PlayerLink) -> HttpResponse:
    mine = LinkView(link)
    pages = Paginator(mine.results, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render_link_page(request, link, "mylink/results.html", {"mine": mine, "pages": pages})


def _tap(request: HttpRequest, link: PlayerLink, action: str, act: Callable[[Actor], Payment]) -> HttpResponse:
    try:
        with acting_through(link, form_key(request)) as by:
            payment = act(by)
    except RefusedError as refusal:
        return render_home(request, link, refusal=refusal)
    if not is_htmx(request):
        return redirect("my-link", link.token)
    return render_home(request, link, payment, action=action)


def _part_paid(request: HttpRequest, link: PlayerLink) -> int | None:
    """None for the button that marks the whole line."""
    try:
        return link.club.unit.parse(request.POST["amount"]) if "amount" in request.POST else None
    except AmountError as error:
        raise RefusedError(str(error)) from None


@link_view(*WRITE)
def pay_line(request: HttpRequest, link: PlayerLink, pk: int) -> HttpResponse:
    mine, seen_left = LinkView(link), id_in(request.POST.get("left", "")) or 0
    if (line := mine.lines.filter(pk=pk).first()) is None:  # a page left open can outlast the rows of its plan
        return render_home(request, link, refusal=payments.LINE_IS_GONE)
    return _tap(
        request, link, "marked", lambda by: payments.pay_or_confirm_line(by, line, seen_left, _part_paid(request, link))
    )


@link_view(*WRITE)
def answer_payment(request: HttpRequest, link: PlayerLink, pk: int) -> HttpResponse:
    return _tap(request, link, *payee_tap(request, get_object_or_404(LinkView(link).payments, pk=pk)))


@link_view(*READ, *WRITE)
def void_payment(request: HttpRequest, link: PlayerLink, pk: int) -> HttpResponse:
    mine = LinkView(link)
    payment = get_object_or_404(mine.payments, pk=pk)
    mine.permissions.require(*payment.sides)
    overrules = payments.undo_overrules_payee(mine.permissions, payment)
    if request.method != "POST":
        context = {
            "shown": mine.shown(payment),
            "overrules_payee": overrules,
            "back": reverse("my-link", args=[link.token]),
        }
        return render_link_page(request, link, "settleup/undo_payment.html", context)
    if overrules and "sure" not in request.POST:
        return ask_before_undoing(request)
    return _tap(request, link, "undone", lambda by: payments.void_payment(by, payment, "Marked by mistake"))


@link_view(*WRITE)
def restore_payment(request: HttpRequest, link: PlayerLink, pk: int) -> HttpResponse:
    payment = get_object_or_404(LinkView(link).payments, pk=pk)
    return _tap(request, link, "restored", lambda by: payments.restore_payment(by, payment))
