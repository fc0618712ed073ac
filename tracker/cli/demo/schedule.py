"""The demo's weekly game, with some answers to the next one, and a tournament to come."""

from datetime import time, timedelta

from django.utils import timezone

from tracker.cli.demo.club import BUY_IN, DemoClub
from tracker.schedule.models import Choice, Repeat
from tracker.schedule.services import answers, planning


def plan_games(demo: DemoClub) -> None:
    by, players = demo.by, {player.name: player for player in demo.players}
    today = demo.club.date_at(timezone.now())
    friday = today + timedelta(days=(3 - today.weekday()) % 7 + 1)
    weekly = planning.GamePlan(
        friday,
        time(19, 30),
        BUY_IN,
        repeat=Repeat.WEEKLY,
        place="Ben’s",
        address="12 Made-up Street",
        note="Pizza at nine. Ring the top bell.",
    )
    game = planning.plan_game(by, weekly)
    for name in ("Ana", "Ben", "Cal", "Fay", "Gus"):
        answers.answer(by, game, players[name], Choice.IN, late=name == "Gus", guest="Jo" if name == "Cal" else "")
    answers.answer(by, game, players["Di"], Choice.MAYBE)
    answers.answer(by, game, players["Ed"], Choice.OUT)
    planning.call_off(by, game.series.games.get(date=friday + timedelta(weeks=3)))
    cup = planning.GamePlan(friday + timedelta(days=15), time(14), 2 * BUY_IN, 16, place="Hana’s", is_tournament=True)
    planning.plan_game(by, cup)
    planning.share_feed(by, True)
