from contextlib import suppress
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.formats.spreadsheets import MAX_BYTES
from tracker.bankroll import importing, removal, scale, services
from tracker.bankroll.filters import in_words, read_choice, read_filter
from tracker.bankroll.forms import EntryForm, LimitForm, UploadForm
from tracker.bankroll.limits import warnings_for
from tracker.bankroll.lines import by_currency
from tracker.bankroll.models import Entry, Type, entries_of
from tracker.bankroll.overview import ASSUMPTIONS, FORMULA, Overview
from tracker.bankroll.owner import Owner
from tracker.clubs.errors import RefusedError
from tracker.clubs.forms import DigitsForm
from tracker.money.amounts import Unit
from tracker.stats.figures import counted
from tracker.web.pages import form_key, form_page, is_htmx, posted, refusals_on, render_page, user_of

PAGE = 50


def _home(currency: str) -> str:
    return f"{reverse('bankroll')}?{urlencode({'currency': currency})}"


def _bad_filter(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    return render_page(request, None, "bankroll/bad_filter.html", {"refusal": refusal}, status=400)


@login_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    owner = Owner(user_of(request))
    if is_htmx(request) and owner.behind:
        return HttpResponse(status=204)
    try:
        view = Overview(owner, *read_choice(request.GET, owner))
    except RefusedError as refusal:
        return _bad_filter(request, refusal)
    context = {"view": view, "owner": owner, "unit": view.unit, "formula": FORMULA, "assumptions": ASSUMPTIONS}
    context["assumed_scales"] = scale.assumed_scales(owner)
    context["warnings"] = [warning for warning in warnings_for(owner) if warning.currency == view.currency]
    return render_page(request, None, f"bankroll/{'update' if is_htmx(request) else 'overview'}.html", context)


@login_required
@require_safe
def lines(request: HttpRequest) -> HttpResponse:
    owner = Owner(user_of(request))
    if owner.behind and is_htmx(request):
        return HttpResponse(status=204)
    try:
        chosen = read_filter(request.GET, owner)
    except RefusedError as refusal:
        return _bad_filter(request, refusal)
    found = chosen.lines(owner)
    sums = by_currency(line for line in found if line.counts)
    context = {
        "owner": owner,
        "chosen": chosen,
        "words": in_words(chosen, owner),
        "sums": [(owner.unit(code), len(group), sum(line.change for line in group)) for code, group in sums.items()],
        "pages": Paginator(found, PAGE).get_page(request.GET.get("page")),
        "types": [("", "All"), (Type.GAME, "Games"), (Type.DEPOSIT, "Deposits"), (Type.WITHDRAWAL, "Withdrawals")],
    }
    if "figure" in request.GET:
        with suppress(RefusedError):  # the link is old, and nothing is left at its currency or stakes
            view = Overview(owner, chosen.currency, chosen.stakes)
            context |= {"figure": view.figure_with(request.GET["figure"]), "figure_unit": view.unit}
    return render_page(request, None, f"bankroll/{'list' if is_htmx(request) else 'lines'}.html", context)


@login_required
@form_page
def new_entry(request: HttpRequest, type_: str) -> HttpResponse:
    owner = Owner(user_of(request))
    blank = Entry(type=type_, date=owner.today, currency=request.GET.get("currency", ""))
    form = EntryForm(posted(request), owner, blank)
    if form.is_valid():
        with refusals_on(form):
            added = services.add_entry(owner.user, form_key(request), form.details())
            messages.success(request, f"Added: {added}.")
            return redirect(_home(added.currency))
    return render_page(request, None, "bankroll/entry.html", {"form": form, "entry": blank, "title": f"Add a {type_}"})


@login_required
@form_page
def entry(request: HttpRequest, pk: int) -> HttpResponse:
    owner = Owner(user_of(request))
    old = get_object_or_404(owner.user.bankroll_entries, pk=pk)
    if not entries_of(owner.user).filter(pk=pk).exists():
        messages.error(request, f"You have removed {old}. Put it back before changing it.")
        return redirect("bankroll-removed")
    form = EntryForm(posted(request), owner, old)
    if form.is_valid():
        with refusals_on(form):
            changed = services.change_entry(owner.user, form_key(request), pk, form.details())
            messages.success(request, f"Saved: {changed}.")
            return redirect(_home(changed.currency))
    return render_page(
        request, None, "bankroll/entry.html", {"form": form, "entry": old, "title": f"Edit a {old.type}"}
    )


@login_required
@require_POST
def remove_entry(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    old = get_object_or_404(user.bankroll_entries, pk=pk)
    if entries_of(user).filter(pk=pk).exists():
        removal.remove_entry(user, form_key(request), pk)
    messages.success(request, f"Removed: {old}.", reverse("bankroll-restore", args=[pk]))
    return redirect("bankroll")


@login_required
@require_POST
def restore_entry(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        restored = removal.restore_entry(user_of(request), form_key(request), pk)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("bankroll-removed")
    messages.success(request, f"Put back: {restored}.")
    return redirect(_home(restored.currency))


@login_required
@require_safe
def removed(request: HttpRequest) -> HttpResponse:
    owner = Owner(user_of(request))
    pages = Paginator(removal.removed_entries(owner.user), PAGE).get_page(request.GET.get("page"))
    rows = [
        (each, Unit(each.currency, owner.unit(each.currency).locale, each.digits).show(each.change, signed=True))
        for each in pages
    ]
    context = {"pages": pages, "rows": rows, "days": removal.KEEP_DAYS}
    return render_page(request, None, "bankroll/removed.html", context)


@login_required
@require_POST
def answer_twin(request: HttpRequest, pk: int) -> HttpResponse:
    services.answer_twin(user_of(request), form_key(request), pk, "same" in request.POST)
    return redirect(f"{reverse('bankroll-lines')}?{request.GET.urlencode() or 'twins=true'}#entry{pk}")


@login_required
@form_page
def limit(request: HttpRequest) -> HttpResponse:
    owner = Owner(user_of(request))
    form = LimitForm(posted(request), owner, request.GET.get("currency", ""))
    if form.is_valid():
        currency, amount = form.cleaned_data["currency"], form.cleaned_data["amount"]
        with refusals_on(form):
            if amount is None:
                services.remove_limit(owner.user, form_key(request), currency)
                messages.success(request, f"You have no loss limit in {currency}.")
                return redirect("bankroll")
            services.set_limit(owner.user, form_key(request), currency, amount)
            messages.success(request, f"Your loss limit is {form.unit.show(amount, brief=True)} a month.")
            return redirect(_home(currency))
    about = (
        "When another buy-in would take you past it, the night’s page warns you. Only you see the warning, "
        "and it stops nothing. Each currency has a limit of its own."
    )
    context = {"form": form, "title": "Monthly loss limit", "about": about, "button": "Save"}
    return render_page(request, None, "forms/page.html", context | {"back": reverse("bankroll")})


@login_required
@form_page
def decimals(request: HttpRequest, currency: str) -> HttpResponse:
    owner = Owner(user_of(request))
    form = DigitsForm(posted(request), scale.assumed_scale_or_404(owner, currency))
    if form.is_valid():
        with refusals_on(form):
            scale.confirm_digits(owner.user, form_key(request), currency, form.cleaned_data["digits"])
            messages.success(request, f"The decimals of your amounts in {currency} are confirmed.")
            return redirect(_home(currency))
    about = (
        f"The standard number of decimals in {currency} has changed, and your older games elsewhere, deposits, "
        "withdrawals and loss limit were saved without it. Your answer applies to all of them, and cannot be changed "
        "later. What you have added since the upgrade stays as it is."
    )
    context = {"form": form, "title": f"Confirm the decimals of {currency}", "about": about, "button": "Confirm"}
    return render_page(request, None, "forms/page.html", context | {"back": reverse("bankroll")})


@login_required
@form_page
def imports(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            upload = importing.import_export(user, form_key(request), file.name, file.read(MAX_BYTES + 1))
            again = f" Passed over {upload.repeats:,} that you already had." if upload.repeats else ""
            messages.success(request, f"Imported {counted(upload.games, 'game')}.{again}")
            return redirect("bankroll-imports")
    pages = Paginator(user.bankroll_uploads.all(), PAGE).get_page(request.GET.get("page"))
    return render_page(request, None, "bankroll/imports.html", {"form": form, "pages": pages})


@login_required
@require_POST
def undo_import(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    if not get_object_or_404(user.bankroll_uploads, pk=pk).undone_at:
        removal.undo_import(user, form_key(request), pk)
    messages.success(request, f"The import is undone. You can put it back for {removal.KEEP_DAYS} days.")
    return redirect("bankroll-imports")


@login_required
@require_POST
def restore_import(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        upload = removal.restore_import(user_of(request), form_key(request), pk)
        if upload.entries.exclude(removed_at=None).exists():
            messages.success(request, "The import is back, except for what you removed or have imported again since.")
        else:
            messages.success(request, "The import is back.")
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("bankroll-imports")
