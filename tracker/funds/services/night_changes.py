"""Changing a fund's money at a night, which may be closed already."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor, follow_up, lock_club
from tracker.ledger.queries import balances, results_by_table
from tracker.nights.gaps import GapChoice
from tracker.nights.models import Night, State
from tracker.nights.services.corrections import closing_again
from tracker.tournaments.services.corrections import changing_the_pool


def changing(by: Actor, night: Night | None, gap: GapChoice | None = None) -> AbstractContextManager[None]:
    """A closed night is closed again at the end of the block."""
    if night is None:
        return nullcontext()
    if night.state == State.DISCARDED:
        raise ConflictError("That night has been discarded, so nothing was changed.")
    return changing_the_pool(by, night.tournament) if night.is_tournament else closing_again(by, night, gap)


def require_prizes_follow_the_pool(night: Night) -> None:
    if night.tournament.recorded_prizes:
        raise ConflictError("That tournament’s prizes came from a file, so a fund cannot change its pool.")


class Effect(NamedTuple):
    player: Player
    balance_change: int
    result_change: int


def preview(by: Actor, night: Night, write: Callable[[Actor], object]) -> list[Effect]:
    """Who would gain and lose by a write at this night. It is made and rolled back."""
    by.require(Role.SCORER)

    def figures() -> tuple[dict[Player, int], dict[Player, int]]:
        return balances(by.club), results_by_table(by.club, [night.table_id]).get(night.table_id, {})

    with transaction.atomic():
        lock_club(by.club)
        before, writer = figures(), replace(by, writing=True)
        write(writer)
        follow_up(writer)
        after = figures()
        transaction.set_rollback(True)
    players = dict.fromkeys(player for amounts in (*before, *after) for player in amounts)
    effects = [
        Effect(player, *(new.get(player, 0) - old.get(player, 0) for old, new in zip(before, after, strict=True)))
        for player in players
    ]
    changed = [each for each in effects if each.balance_change or each.result_change]
    return sorted(changed, key=lambda each: -each.balance_change)
