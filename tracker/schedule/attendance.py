"""Who has a seat at a game and who is waiting, worked out from the answers."""

from dataclasses import dataclass

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.schedule.models import Answer, Choice, ScheduledGame


@dataclass(frozen=True)
class Attendee:
    """Someone who wants a seat: a player, or the guest that the player brings."""

    player: Player
    position: int
    guest: str = ""
    late: bool = False

    @property
    def name(self) -> str:
        return self.guest or self.player.name

    @property
    def is_guest(self) -> bool:
        return bool(self.guest)


@dataclass(frozen=True)
class Standing:
    """Where one player stands. A waiting number counts from 1, and is 0 for someone who is not waiting."""

    player: Player
    answer: Answer | None
    waiting_number: int
    guest_waiting_number: int

    @property
    def choice(self) -> str:
        return self.answer.choice if self.answer else ""

    @property
    def waiting(self) -> int:
        """How many of the player and their guest have no seat."""
        return len([number for number in (self.waiting_number, self.guest_waiting_number) if number])


class Attendance:
    """Merged players count once, by their latest answer. The answers of archived players are ignored."""

    def __init__(self, game: ScheduledGame, roster: Roster | None = None) -> None:
        self.game = game
        self.roster = roster or Roster(game.club)
        self.answers: dict[Player, Answer] = {}
        for answer in game.answers.all():
            player = self.roster[answer.player_id]
            earlier = self.answers.get(player)
            if earlier and earlier.choice == answer.choice == Choice.IN:
                answer.position = min(answer.position, earlier.position)
            if not player.archived:
                self.answers[player] = answer
        self.queue = sorted(self._attendees(), key=lambda attendee: attendee.position)
        self.seated, self.waiting = self.queue[: game.seats], self.queue[game.seats :]

    def _attendees(self) -> list[Attendee]:
        coming = {player: answer for player, answer in self.answers.items() if answer.choice == Choice.IN}
        attendees = [Attendee(player, answer.position, late=answer.late) for player, answer in coming.items()]
        for player, answer in coming.items():
            # A guest who has played before is a player too, and may have answered for themselves.
            if answer.guest and self.player_named(answer.guest) not in coming:
                attendees.append(Attendee(player, answer.guest_position, answer.guest, answer.late))
        return attendees

    def player_named(self, name: str) -> Player | None:
        player = self.roster.named(name)
        return self.roster[player.pk] if player else None

    def _answered(self, choice: Choice) -> list[Player]:
        return [player for player, answer in self.answers.items() if answer.choice == choice]

    @property
    def maybe(self) -> list[Player]:
        return self._answered(Choice.MAYBE)

    @property
    def out(self) -> list[Player]:
        return self._answered(Choice.OUT)

    @property
    def unanswered(self) -> list[Player]:
        return [player for player in self.roster.current if player not in self.answers]

    @property
    def free_seats(self) -> int:
        return self.game.seats - len(self.seated)

    def standing_of(self, player_id: int) -> Standing:
        player = self.roster[player_id]
        numbers = {each.is_guest: number for number, each in enumerate(self.waiting, 1) if each.player == player}
        return Standing(player, self.answers.get(player), numbers.get(False, 0), numbers.get(True, 0))
