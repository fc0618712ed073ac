"""What becomes of the chips in the middle."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.hands.forms.stored import HandOutForm
from tracker.hands.middle import in_middle
from tracker.hands.services import middle
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.SCORER, post=Role.SCORER)
def hand_out(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    if "put_back" in request.POST:
        middle.put_back(by, night)
        return redirect("middle", by.club.pk, night_id)
    amount = in_middle(night)
    form = HandOutForm(posted(request), NightSheet(night), amount)
    if form.is_valid():
        with refusals_on(form):
            middle.hand_out(by, night, **form.cleaned_data)
            return redirect("middle", by.club.pk, night_id)
    context = {"night": night, "form": form, "middle": amount, "shares": middle.last_shares(night)}
    return render_page(request, by, "hands/middle.html", context)
