from django import template

from tracker.nights.sheet import NightSheet
from tracker.tournaments.models import Step
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.wording import action_words

register = template.Library()


@register.simple_tag
def tournament_of(sheet: NightSheet) -> TournamentView:
    return TournamentView(sheet)


@register.simple_tag
def told(step: Step, sheet: NightSheet) -> str:
    return action_words(list(step.tournament.steps.filter(action=step.action)), sheet.roster)
