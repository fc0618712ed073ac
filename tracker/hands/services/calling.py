"""Calling the game that a night plays next."""

from games import Game, game_from
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.hands.called_games import SETUP_OPTIONS, current_call, current_game, usual_game
from tracker.hands.models import GameCall
from tracker.nights.models import Night
from tracker.nights.services import dealing
from tracker.nights.services.seating import require_open


def without_winners(game: Game) -> Game:
    return Game.of(game.description)


def _remember_setup(by: Actor, night: Night, game: Game) -> None:
    options = {} if game.is_own else game.options()
    setup = {} if "description" in options else {name: options[name] for name in SETUP_OPTIONS if name in options}
    dealing.remember_game(by, night, game.key, setup)


@writes(Role.SCORER)
def call_game(by: Actor, night: Night, game: Game, for_one_hand: Game | None = None) -> GameCall:
    """`game` is played until another is called. `for_one_hand` is a variant of it for the next hand alone."""
    require_open(night)
    game = without_winners(game)
    own = next((own for own in by.club.own_games.filter(removed=False) if str(own) == game.name), None)
    call = current_call(night)
    if call is None or game_from(call.definition).name != game.name:
        call = GameCall(club=by.club, night=night)
    call.own_game, call.definition = own, game.as_json()
    call.for_one_hand = None if for_one_hand in (None, game) else for_one_hand and for_one_hand.as_json()
    call.save()
    _remember_setup(by, night, game)
    return call


@writes(Role.SCORER)
def note_game_played(by: Actor, night: Night, game: Game) -> None:
    """After a new hand: what was called for one hand ends, and a game that was not the called one takes its place."""
    game = without_winners(game)
    _remember_setup(by, night, game)
    call = current_call(night)
    if call and (game == current_game(night) or game.title == game_from(call.definition).title):
        GameCall.objects.filter(pk=call.pk).update(for_one_hand=None)
    elif game.is_own:
        saved = [own.game for own in by.club.own_games.filter(removed=False) if str(own) == game.name]
        call_game(by, night, saved[0] if saved else game)
    else:
        call_game(by, night, usual_game(night, game.key))
