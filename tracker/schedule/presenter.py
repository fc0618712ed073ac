"""What the templates show of a game."""

from dataclasses import dataclass, field

from tracker.clubs.models import Club
from tracker.schedule import wording
from tracker.schedule.attendance import Attendance
from tracker.schedule.forms import ExtrasForm
from tracker.schedule.models import Choice, ScheduledGame
from tracker.schedule.queries import next_game

MAX_FACES = 10


class GameView:
    """One game as one player sees it. With no `player_id`, or an archived player's, there is nothing to answer."""

    choices = Choice.choices

    def __init__(self, game: ScheduledGame, player_id: int | None, for_member: bool) -> None:
        self.game = game
        self.attendance = attendance = Attendance(game)
        standing = attendance.standing_of(player_id) if player_id and player_id in attendance.roster.everyone else None
        self.standing = standing if standing and not standing.player.archived else None
        self.extras = ExtrasForm(None, self.standing.answer if self.standing else None)
        self.time, self.when, self.stakes = wording.clock_time(game), wording.when(game), wording.stakes(game)
        self.address, self.repeats = wording.address(game, for_member), wording.repeats(game)
        self.faces = attendance.seated[:MAX_FACES]
        self.free_faces = range(min(attendance.free_seats, MAX_FACES - len(self.faces)))


@dataclass(frozen=True)
class Card:
    """The next game, for `schedule/card.html`."""

    shown: GameView | None
    called_off: list[ScheduledGame] = field(default_factory=list)


def next_game_card(club: Club, player_id: int | None, for_member: bool = False) -> Card:
    found = next_game(club)
    return Card(GameView(found.game, player_id, for_member) if found.game else None, found.called_off)
