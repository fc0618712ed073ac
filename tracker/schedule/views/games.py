"""The pages of a club's members."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, digest_of
from tracker.nights.forms import StartForm
from tracker.nights.models import State
from tracker.schedule import links, wording
from tracker.schedule.forms import ChangeGameForm, PlanForm, ShownForm
from tracker.schedule.ical import calendar_response
from tracker.schedule.models import ScheduledGame
from tracker.schedule.presenter import GameView, next_game_card
from tracker.schedule.queries import games_of, upcoming
from tracker.schedule.services import answers, planning, starting
from tracker.schedule.views.answering import Outcome, posted_player, read_answer, save_answer
from tracker.tournaments.forms.setup import SetUpForm
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page

GAMES_A_PAGE = 8


def _game(by: Actor, pk: int) -> ScheduledGame:
    return get_object_or_404(games_of(by.club), pk=pk)


def _back_to(game: ScheduledGame) -> HttpResponse:
    return redirect("scheduled-game", game.club_id, game.pk)


@club_view(get=Role.MEMBER)
def schedule(request: HttpRequest, by: Actor) -> HttpResponse:
    games = Paginator(list(upcoming(by.club)), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render_page(request, by, "schedule/list.html", {"games": games, "feed_token": links.feed_token(by.club)})


@club_view(get=Role.SCORER, post=Role.SCORER)
def plan(request: HttpRequest, by: Actor) -> HttpResponse:
    form = PlanForm(posted(request), by.club)
    if form.is_valid():
        with refusals_on(form):
            return _back_to(planning.plan_game(by, planning.GamePlan(**form.values())))
    return render_page(request, by, "schedule/plan.html", {"form": form})


@club_view(get=Role.SCORER, post=Role.SCORER)
def change(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    game = _game(by, pk)
    planning.require_not_over(game)
    form = ChangeGameForm(posted(request), game)
    if form.is_valid():
        with refusals_on(form):
            return _back_to(planning.change_game(by, game, **form.values()))
    return render_page(request, by, "schedule/plan.html", {"form": form, "game": game})


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def game_page(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """A scorer opens it with `?player=` to answer for someone else."""
    game = _game(by, pk)
    player_id = (ShownForm(request.GET).value("player") if by.scores else None) or by.player_id
    outcome = Outcome(game)
    if request.method == "POST":
        if read_answer(request).cleaned_data["game"] != game.pk:
            raise Http404
        player = posted_player(request, by.club.players.all())
        outcome, player_id = save_answer(request, by, player), player.pk
        if outcome.saved:
            return redirect(request.get_full_path())
    link = links.chat_path(game)
    context = {
        "shown": GameView(game, player_id, for_member=True),
        "outcome": outcome,
        "chat_text": link and wording.chat_text(game, request.build_absolute_uri(link)),
    }
    return render_page(request, by, "schedule/game.html", context)


@club_view(post=Role.MEMBER)
def answer_on_home(request: HttpRequest, by: Actor) -> HttpResponse:
    outcome = save_answer(request, by, posted_player(request, by.club.players.all()))
    if not is_htmx(request):
        if outcome.saved:
            return redirect("club-home", by.club.pk)
        return render_page(request, by, "clubs/refused.html", {"refusal": outcome.refusal}, status=409)
    context = {"card": next_game_card(by.club, by.player_id, for_member=True), "outcome": outcome}
    return render_page(request, by, "home/next_game.html", context, status=200 if outcome.saved else 422)


@club_view(post=Role.SCORER)
def give_seat(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    return _back_to(answers.give_seat(by, _game(by, pk), posted_player(request, by.club.players.all())))


@club_view(post=Role.SCORER)
def call_off(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    game = planning.call_off(by, _game(by, pk))
    undo = reverse("put-game-back", args=[by.club.pk, pk])
    messages.success(request, f"The game on {game} is called off.", extra_tags=undo)
    return _back_to(game)


@club_view(post=Role.SCORER)
def put_back(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    return _back_to(planning.call_off(by, _game(by, pk), called_off=False))


@club_view(post=Role.SCORER)
def share(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    game = _game(by, pk)
    planning.share_series(by, game.series, "revoke" not in request.POST)
    return _back_to(game)


@club_view(post=Role.SCORER)
def share_feed(request: HttpRequest, by: Actor) -> HttpResponse:
    planning.share_feed(by, "revoke" not in request.POST)
    return redirect("schedule", by.club.pk)


@club_view(get=Role.MEMBER)
def calendar_file(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    return calendar_response(by.club, [_game(by, pk)], for_member=True)


@club_view(get=Role.SCORER, post=Role.SCORER)
def start(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """The usual page that starts a night or a tournament, filled in from the game and its answers."""
    game = _game(by, pk)
    if game.started:  # by a second tap, or by another scorer
        return redirect("night", by.club.pk, game.night_id)
    starting.require_startable(game)
    players, guests = starting.those_in(game)
    ticked = [player.pk for player in players]
    # The forms are other apps', so it is the page's address that carries what they were filled in from.
    current = digest_of(ticked, guests, game.is_tournament, game.buy_in)[:12]
    if request.method == "POST" and request.GET.get("seen", current) != current:
        messages.warning(
            request, "The game or its answers changed while this page was open. Check it, and start again."
        )
        return redirect(f"{request.path}?seen={current}")
    if request.method != "POST" and request.GET.get("seen") != current:
        return redirect(f"{request.path}?seen={current}")
    form = (SetUpForm if game.is_tournament else StartForm)(posted(request), by.club, by.player_id)
    form.initial = {**form.initial, "players": ticked, "guests": ", ".join(guests), "buy_in": game.buy_in}
    if isinstance(form, SetUpForm):
        form.add_terms(by.club, starting.usual_terms(game))
    if form.is_valid():
        choices = {"terms": form.terms(), **form.set_up()} if isinstance(form, SetUpForm) else form.cleaned_data
        with refusals_on(form):
            return redirect("night", by.club.pk, starting.start_game(by, game, **choices).pk)
    still_open = by.club.nights.filter(state=State.OPEN)[:3]
    context = {"form": form, "scheduled_game": game, "still_open": still_open, "open_nights": still_open}
    return render_page(request, by, "tournaments/new.html" if game.is_tournament else "nights/start.html", context)
