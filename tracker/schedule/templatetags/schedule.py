from django import template

from tracker.clubs.models import Club
from tracker.schedule import presenter, wording
from tracker.schedule.models import ScheduledGame
from tracker.schedule.queries import next_game

register = template.Library()
register.simple_tag(presenter.next_game_card)
register.filter(wording.clock_time)
register.filter("game_stakes", wording.stakes)


@register.simple_tag
def game_to_start(club: Club) -> ScheduledGame | None:
    game = next_game(club).game
    return game if game and game.can_start else None
