"""Nights and their seats."""

from typing import Any

from games import parse_cards
from games.variants.catalogue import CATALOGUE, game_from
from tracker.exports.club_file.declarations import Importing, Key, RowType, Section, keys
from tracker.exports.club_file.stakes import STAKES_KEYS, check_stakes
from tracker.exports.club_file.validation import is_storable, require
from tracker.ledger.audit import faults
from tracker.nights.models import Night, Seat, State


def _load_dealer_draw(night: Night, stored: Any, importing: Importing) -> None:
    require(isinstance(stored, dict), "Its draw for dealer is damaged.")
    for player, card in stored.items():
        require(isinstance(card, str) and len(parse_cards(card)) == 1, "Its draw for dealer is damaged.")
        night.turned[str(importing.new_id("player", int(player)))] = card


def _check_night(night: Night, importing: Importing) -> None:
    check_stakes(night)
    require(night.game in CATALOGUE, "Its game is not known here.")
    for game, settings in night.game_settings.items():
        require(game in CATALOGUE and isinstance(settings, dict), "Its game settings are damaged.")
        for name, value in settings.items():
            kind = list if name == "targets" else str | int | None
            require(is_storable(value, kind), "Its game settings are damaged.")
        if settings.keys() & {"targets", "hole"}:
            game_from(settings | {"game": game})


def _audit(importing: Importing) -> None:
    nights = importing.club.nights
    no_box_holder = nights.filter(box_holder=None, seats__isnull=False)
    require(
        nights.count() == importing.count("table") and not no_box_holder.exists(),
        "Each table needs a night, and each night someone who holds the box.",
    )
    for fault in faults(importing.club, nights.exclude(state=State.OPEN).values("table")):
        raise ValueError(fault)


SECTION = Section(
    rows=[
        RowType(
            "night",
            Night,
            [
                *keys("table date state note box_holder buy_ins_known is_tournament"),
                *STAKES_KEYS,
                *keys("small_blind big_blind dealer dealers_choice game"),
                Key("game_settings", since=2, older={}),
                Key("every_hand", since=2, older=False),
                Key("dealer_draw", field="turned", since=2, older={}, load=_load_dealer_draw),
            ],
            left_out={"nonce": "A share link is signed with one site's secret key."},
            check=_check_night,
        ),
        RowType("seat", Seat, keys("night player position pays_cash sponsor")),
    ],
    audit=_audit,
)
