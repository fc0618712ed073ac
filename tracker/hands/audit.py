"""What `homegame check` verifies about hands and games."""

from collections.abc import Iterator

from games import HandError, game_from
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club
from tracker.hands.models import LISTED, GameCall, OwnGame, PutRight
from tracker.hands.records import Record


def club_faults(club: Club) -> Iterator[str]:
    for hand in club.hands.filter(LISTED, put_right=PutRight.BOOKED).select_related("correction"):
        if hand.correction is None or hand.correction.voided:
            yield f"Hand {hand.pk} is marked as corrected in the book, but its correction is not in force."
    yield from _middle_faults(club)
    rows: list[OwnGame | GameCall] = [*club.own_games.all(), *club.game_calls.all()]
    for row in rows:
        try:
            game_from(row.definition)
        except HandError as error:
            yield f"The stored {row._meta.verbose_name} {row.pk} cannot be read: {error}"


def _middle_faults(club: Club) -> Iterator[str]:
    """Only an open night has a middle."""
    for hand in club.hands.filter(LISTED, night__state="open", origin=""):
        try:
            record = Record.from_json(hand.record)
        except (HandError, RefusedError) as error:
            yield f"Hand {hand.pk} cannot be read: {error}"
            continue
        left = record.left_in_middle(record.judge(club.locale))
        if (hand.carried_in, hand.left_in_middle) != (record.carried_in, left):
            yield f"What hand {hand.pk} took from the middle or left there differs from its record."
