"""The next game on a player's link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.mylink.access import acting_through
from tracker.mylink.models import PlayerLink
from tracker.mylink.presenter import LinkView
from tracker.mylink.views.opening import READ, WRITE, link_view, render_link_page
from tracker.mylink.views.player import render_home
from tracker.schedule.views.answering import save_answer
from tracker.web.pages import form_key, is_htmx


@link_view(*READ, *WRITE)
def game(request: HttpRequest, link: PlayerLink) -> HttpResponse:
    """The card on the link's first page posts here too. The player that a form names is ignored."""
    if request.method != "POST":
        return render_link_page(request, link, "mylink/game.html", {"mine": LinkView(link)})
    with acting_through(link, form_key(request)) as by:
        outcome = save_answer(request, by, link.player)
    if is_htmx(request):
        return render_home(request, link, refusal=outcome.refusal) if outcome.refusal else render_home(request, link)
    if outcome.saved:
        return redirect("my-link-game", link.token)
    return render_link_page(request, link, "mylink/game.html", {"mine": LinkView(link), "outcome": outcome}, 422)
