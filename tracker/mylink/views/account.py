"""Turning a link into an account."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.forms import SignUpForm
from tracker.clubs.views.accounts import BACKEND
from tracker.mylink import services
from tracker.mylink.access import LinkRules
from tracker.mylink.models import PlayerLink
from tracker.mylink.views.opening import READ, WRITE, link_view, render_link_page
from tracker.web.forms import Form
from tracker.web.pages import posted, refusals_on, user_of


@link_view(*READ, *WRITE)
def account(request: HttpRequest, link: PlayerLink) -> HttpResponse:
    rules, user = LinkRules(link.club), user_of(request)
    player = rules.roster[link.player_id]
    form = Form(posted(request)) if user.is_authenticated else SignUpForm(posted(request), [])
    form.initial["name"] = player.name
    if form.is_valid():
        with refusals_on(form):
            if user.is_authenticated:
                services.join(link, user)
            else:
                typed = form.cleaned_data
                login(request, services.sign_up(link, typed["name"], typed["username"], typed["password"]), BACKEND)
            return redirect("club-home", link.club_id)
    context = {"form": form, "player": player, "can_join": rules.lets_join(link), "refusal": services.NEEDS_INVITATION}
    return render_link_page(request, link, "mylink/account.html", context, 422 if form.is_bound else 200)
