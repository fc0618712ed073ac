"""Taking a deleted account's names out of the stored hands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games import History
from tracker.clubs.models import Club, Player
from tracker.hands.models import DealtIn, Hand, HandInPlay
from tracker.hands.presenter import with_names
from tracker.hands.records import Record

_BATCH_SIZE = 500


def anonymise_hands(club: Club, players: Sequence[Player]) -> None:
    names = {player.pk: player.name for player in players}
    ids = list(DealtIn.objects.filter(player__in=players).values_list("hand", flat=True).distinct())
    for start in range(0, len(ids), _BATCH_SIZE):
        for pk, record in Hand.objects.filter(pk__in=ids[start : start + _BATCH_SIZE]).values_list("pk", "record"):
            Hand.objects.filter(pk=pk).update(record=_anonymised(record, names))
    for in_play in HandInPlay.objects.filter(club=club):
        in_play.record = _anonymised(in_play.record, names)
        in_play.save(update_fields=["record"])


def _anonymised(stored: dict[str, Any], new_names: Mapping[int, str]) -> dict[str, Any]:
    record = Record.from_json(stored)
    names = record.names
    seats = [seat for seat, pk in enumerate(record.player_ids) if pk in new_names]
    for seat in seats:
        name = new_names[record.player_ids[seat]]
        while name in names:  # a file can seat one person twice
            name += "+"
        names[seat] = name
    record = with_names(record, names)
    if isinstance(hand := record.hand, History):  # also replace the id that their poker site gave them
        ids = tuple(names[seat] if seat in seats else each for seat, each in enumerate(hand.ids))
        record = replace(record, hand=hand._replace(ids=ids))
    return record.as_json()
