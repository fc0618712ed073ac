"""Stored hands."""

from dataclasses import replace
from typing import Any

from django.db.models import Q

from games import game_from
from tracker.exports.club_file.declarations import Exporting, Importing, Key, RowType, Section, keys
from tracker.exports.club_file.validation import require
from tracker.hands.models import DealtIn, GameCall, Hand, HandInPlay, MiddleShare, OwnGame
from tracker.hands.records import Record
from tracker.hands.services.recording import fill_from_record
from tracker.hands.visibility import visible_record


def _dump_record(hand: Hand, exporting: Exporting) -> dict[str, Any]:
    return visible_record(Record.from_json(hand.record), exporting.roster, exporting.own_player_id).as_json()


def _check_hand(hand: Hand, importing: Importing) -> None:
    club, record = importing.club, Record.from_json(hand.record)
    record = replace(record, player_ids=[importing.new_id("player", pk) for pk in record.player_ids])
    require(hand.night_id is not None and len(record.player_ids) == len(record.names), "Its record is damaged.")
    require(record.currency in (None, club.currency) and 0 <= record.digits <= 12, "Its unit is not the club’s.")
    if hand.origin:
        batch, _, rest = hand.origin.partition("/")
        hand.origin = f"{importing.ids['hand_import'].get(int(batch), 0)}/{rest:.20}"
    # The file's values win: the fingerprint may have been made from cards that the export hid.
    from_file = hand.fingerprint, hand.put_right
    fill_from_record(hand, record, record.judge(club.locale))
    hand.fingerprint, hand.put_right = from_file
    for player_id in set(record.player_ids):
        importing.add_child(DealtIn(hand=hand, player_id=player_id))


def _check_game(definition: object) -> None:
    require(isinstance(definition, dict) and not game_from(definition).places, "Its game is damaged.")


def _check_own_game(own: OwnGame, importing: Importing) -> None:
    _check_game(own.definition)


def _check_game_call(call: GameCall, importing: Importing) -> None:
    _check_game(call.definition)
    if call.for_one_hand is not None:
        _check_game(call.for_one_hand)


def _check_middle_share(share: MiddleShare, importing: Importing) -> None:
    require(share.amount >= 0, "Its amount is negative.")


SECTION = Section(
    rows=[
        RowType(
            "hand",
            Hand,
            [
                *keys("night played_at number origin in_stretch fingerprint starred note put_right correction"),
                *keys("logged_at logged_by voided_at"),
                Key("record", dump=_dump_record),
            ],
            left_out={
                "game own_game_name verdict pot carried_in left_in_middle players": "It is derived from the record.",
                "nonce": "A share link is signed with one site's secret key.",
            },
            check=_check_hand,
            only=Q(night__isnull=False),
        ),
        RowType("own_game", OwnGame, keys("definition removed"), check=_check_own_game),
        RowType("game_call", GameCall, keys("night own_game definition for_one_hand"), check=_check_game_call),
        RowType("middle_share", MiddleShare, keys("night player amount at entry"), check=_check_middle_share),
    ],
    left_out={
        DealtIn: "It is derived from the record.",
        HandInPlay: "A half-logged hand needs every player's hidden cards, which must not leave the site.",
    },
)
