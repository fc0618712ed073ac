"""Reading a posted answer. Home, a game's page and the links all post the same forms."""

from dataclasses import dataclass

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player
from tracker.clubs.writes import Actor
from tracker.schedule.attendance import Attendance
from tracker.schedule.forms import AnswerForm, ExtrasForm, ShownForm
from tracker.schedule.models import ScheduledGame, Series
from tracker.schedule.queries import games_of
from tracker.schedule.services import answers


@dataclass(frozen=True)
class Outcome:
    game: ScheduledGame | None  # None if it has been removed from the schedule
    refusal: str = ""
    extras: ExtrasForm | None = None  # with its errors, if it was sent and not saved

    @property
    def saved(self) -> bool:
        return not (self.refusal or self.extras)


def read_answer(request: HttpRequest) -> AnswerForm:
    form = AnswerForm(request.POST)
    if not form.is_valid():
        raise BadRequest("The form does not name a game and an answer.")
    return form


def posted_player(request: HttpRequest, players: QuerySet[Player]) -> Player:
    player = players.filter(pk=ShownForm(request.POST).value("player") or 0).first()
    if player is None:
        raise Http404
    return player


def save_answer(request: HttpRequest, by: Actor, player: Player, series: Series | None = None) -> Outcome:
    """Save In, Maybe or Out, or else the guest and being late. With `series`, only its games can be answered."""
    posted = read_answer(request).cleaned_data
    game = games_of(by.club, series).filter(pk=posted["game"]).first()
    if game is None:
        return Outcome(None, "That game is no longer planned, so nothing was changed.")
    extras = None
    try:
        if posted["choice"]:
            answers.answer(by, game, player, posted["choice"])
        elif (extras := ExtrasForm(request.POST, Attendance(game).standing_of(player.pk).answer)).is_valid():
            answers.answer(by, game, player, **extras.cleaned_data)
        else:
            return Outcome(game, extras=extras)
    except RefusedError as refusal:
        if extras and refusal.field == "guest":
            extras.add_error("guest", str(refusal))
            return Outcome(game, extras=extras)
        return Outcome(game, str(refusal))
    return Outcome(game)
