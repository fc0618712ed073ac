from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.settleup.forms import OptionsForm, PairForm
from tracker.settleup.services import options as services
from tracker.web.forms import Form
from tracker.web.pages import club_view, posted, refusals_on, render_page


def _page(request: HttpRequest, by: Actor, **forms: Form) -> HttpResponse:
    context = {
        "options_form": OptionsForm(None, by.club),
        "pair_form": PairForm(None, by.club),
        "pairs": by.club.pairs.select_related("first", "second"),
    }
    return render_page(request, by, "settleup/options.html", context | forms)


@club_view(get=Role.OWNER, post=Role.OWNER)
def options(request: HttpRequest, by: Actor) -> HttpResponse:
    form = OptionsForm(posted(request), by.club)
    if form.is_valid():
        with refusals_on(form):
            services.change_options(by, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("settle-up", by.club.pk)
    return _page(request, by, options_form=form)


@club_view(post=Role.OWNER)
def add_pair(request: HttpRequest, by: Actor) -> HttpResponse:
    form = PairForm(request.GET or request.POST, by.club)  # the Undo of a removal has the pair in its address
    if form.is_valid():
        with refusals_on(form):
            services.add_pair(by, **form.cleaned_data)
            return redirect("plan-options", by.club.pk)
    return _page(request, by, pair_form=form)


@club_view(post=Role.OWNER)
def remove_pair(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    pair = get_object_or_404(by.club.pairs, pk=pk)
    query = {"first": pair.first_id, "second": pair.second_id, "bond": pair.bond}
    services.remove_pair(by, pair)
    messages.success(request, f"Removed: {pair}.", extra_tags=reverse("add-pair", args=[by.club.pk], query=query))
    return redirect("plan-options", by.club.pk)
