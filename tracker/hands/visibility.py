"""Who may see which hole cards. Every page, API answer and export asks here."""

from dataclasses import replace

from games import History
from games.play.replay import as_seen_by
from tracker.clubs.roster import Roster
from tracker.hands.records import Record


def may_see_unshown_cards(roster: Roster, viewer_id: int | None, holder_id: int) -> bool:
    """Only their holder may, under any name that is merged with theirs. A viewer with no player is None."""
    return viewer_id is not None and roster[viewer_id] == roster[holder_id]


def visible_record(record: Record, roster: Roster, viewer_id: int | None) -> Record:
    """The record without the cards that this player may not see. Only a history stores unshown cards."""
    if not isinstance(record.hand, History):
        return record
    seats = [seat for seat, pk in enumerate(record.player_ids) if may_see_unshown_cards(roster, viewer_id, pk)]
    return replace(record, hand=as_seen_by(record.hand, seats))
