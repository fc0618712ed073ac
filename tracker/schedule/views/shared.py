"""The link for the group chat, and the calendar's feed. Neither needs an account."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tracker.schedule.forms import ShownForm
from tracker.schedule.ical import calendar_response, feed_games
from tracker.schedule.links import invitation_path
from tracker.schedule.models import CalendarFeed, ScheduledGame, Series
from tracker.schedule.presenter import GameView
from tracker.schedule.queries import games_of, next_game
from tracker.schedule.services.answers import actor_without_account
from tracker.schedule.views.answering import Outcome, posted_player, save_answer
from tracker.web.pages import form_page, render_shared_page

# Remembers whose name was tapped on this phone. It is a convenience, and proves nothing.
_COOKIE = "homegame_answers_as"
_COOKIE_SECONDS = 365 * 24 * 3600


def _series(token: str) -> Series:
    return get_object_or_404(Series.objects.select_related("club"), Series.shared_by(token))


def _asked_for(request: HttpRequest, series: Series) -> ScheduledGame | None:
    """The game that the address names, unless it is over: the link does not show who came to past games."""
    game = games_of(series.club, series).filter(pk=ShownForm(request.GET).value("game") or 0).first()
    return game if game and not game.is_over else None


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    try:
        series = _series(token)
    except Http404:
        return render(request, "schedule/ended.html", status=404)
    player_id = ShownForm(request.GET).value("player")
    if player_id is None:
        player_id = ShownForm({"player": request.COOKIES.get(_COOKIE)}).value("player")
    outcome = Outcome(_asked_for(request, series))
    if request.method == "POST":
        player = posted_player(request, series.club.players.all())
        outcome, player_id = save_answer(request, actor_without_account(player), player, series), player.pk
        if outcome.saved and outcome.game:
            # The name goes in a cookie and not in the address, which they may pass on to the chat.
            response: HttpResponse = redirect(invitation_path(outcome.game))
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                _COOKIE,
                str(player.pk),
                _COOKIE_SECONDS,
                path=request.path,
                secure=secure,
                httponly=True,
                samesite="Lax",
            )
            return response
    following = next_game(series.club, series)
    game = outcome.game if outcome.game and not outcome.game.is_over else following.game
    context = {
        "token": token,
        "outcome": outcome,
        "shown": GameView(game, player_id, for_member=False) if game else None,
        "called_off": following.called_off if game == following.game else [],
        "next_game": following.game if game != following.game else None,
    }
    response = render_shared_page(request, series.club, "schedule/invitation.html", context)
    if not outcome.saved:
        response.status_code = 422
    return response


@require_safe
def invitation_calendar(request: HttpRequest, token: str) -> HttpResponse:
    """One game with `?game=`, or else the whole series, to subscribe to."""
    series = _series(token)
    games = feed_games(series.club, series)
    if pk := ShownForm(request.GET).value("game"):
        games = games.filter(pk=pk)
    return calendar_response(series.club, games, for_member=False)


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    club = get_object_or_404(CalendarFeed, CalendarFeed.shared_by(token)).club
    return calendar_response(club, feed_games(club), for_member=False)
