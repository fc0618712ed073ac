"""How a logged hand begins: its game, stacks and stakes. Nothing here saves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, cast

import games
from games import Act, Action, Blinds, Game, HandError, History, Limit, setup
from games.cards import suitless
from games.play.history import FORCED
from games.variants.catalogue import CATALOGUE
from tracker.clubs.errors import RefusedError
from tracker.clubs.writes import digest_of
from tracker.hands.called_games import current_game
from tracker.hands.middle import in_middle
from tracker.hands.records import Record
from tracker.hands.showdowns import require_seats, seat_field
from tracker.hands.stacks import likely_stacks
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import check_chips
from tracker.nights.sheet import NightSheet
from tracker.tournaments.state import TournamentState

LIMITS = {"no-limit": "No limit", "pot": "Pot limit", "fixed": "Fixed limit", "spread": "Spread limit"}
_REMEMBERED_STAKES = ("ante", "dealer_ante", "big_blind_ante", "bring_in", "price", "extra_card_price")


@dataclass(frozen=True)
class Deal:
    """Amounts are in the night's chip unit."""

    game: Game
    stacks: Mapping[Seat, int]  # from the dealer's left, so that the dealer is last
    blinds: Blinds
    limit: str = "no-limit"
    least_bet: int | None = None  # the big blind or the ante, unless given
    most_bet: int | None = None  # the big bet, or the top of the spread
    boards: int = 1
    every_hand: bool | None = None  # whether every hand is being logged, if that has changed
    carried_in: int = 0

    @property
    def has_forced_bet(self) -> bool:
        return bool(self.blinds.big or self.blinds.ante or self.blinds.bomb_pot or self.blinds.dealer_ante)


def _limit_of(deal: Deal, chip: int) -> Limit:
    blinds = deal.blinds
    least = deal.least_bet or max(blinds.big or blinds.ante or blinds.bomb_pot or chip, blinds.bring_in)
    if deal.limit == "fixed":
        return Limit.fixed(least, deal.most_bet or 2 * least)
    if deal.limit == "spread":
        return Limit.spread(least, deal.most_bet or 5 * least)
    return Limit(cast(Any, deal.limit), least)


def opening_record(night: Night, deal: Deal) -> Record:
    """The hand with its forced bets in. A deal that cannot be made is refused."""
    require_seats(night, list(deal.stacks))
    amounts = {name: amount for name, amount in vars(deal.blinds).items() if isinstance(amount, int)}
    amounts |= {"least_bet": deal.least_bet or 0, "most_bet": deal.most_bet or 0}
    amounts |= {seat_field(seat, "stack"): stack for seat, stack in deal.stacks.items()}
    for field, amount in amounts.items():
        check_chips(night, amount, field)
    if deal.game.needs_cards and not (deal.has_forced_bet or deal.carried_in):
        raise RefusedError("A hand needs a big blind or an ante.", setup(deal.game).needed[-1])
    stacks, chip = {seat.player.name: stack for seat, stack in deal.stacks.items()}, night.smallest_chip
    try:
        limit = _limit_of(deal, chip)
        hand = games.Hand(
            deal.game, stacks, deal.blinds, limit, boards=deal.boards, chip=chip, carried_in=deal.carried_in
        )
    except HandError as error:
        raise RefusedError(str(error), error.field) from None
    unit, player_ids = night.chip_unit, [seat.player_id for seat in deal.stacks]
    return Record(hand.record()._replace(digits=unit.digits), player_ids, unit.currency, unit.digits)


def opening_digest(night: Night, record: Record) -> str:
    """For the first move to carry, so that it is made only in the deal that the scorer saw."""
    return digest_of(record.as_json(), night.hands.count())[:16]


def settings_to_remember(deal: Deal) -> dict[str, Any]:
    """For `Night.game_settings`. Straddles, missed blinds and a bomb pot that is no game's own are for one hand."""
    blinds, needed = deal.blinds, setup(deal.game).needed
    if blinds.bomb_pot and "bomb_pot" not in needed:
        return {}
    settings = {"limit": deal.limit, "least_bet": deal.least_bet, "most_bet": deal.most_bet, "boards": deal.boards}
    if not deal.has_forced_bet:
        return settings
    stakes = (*_REMEMBERED_STAKES, "bomb_pot", *(() if "big" in needed else ("small", "big")))
    return settings | {name: getattr(blinds, name) for name in stakes}


def usual_deal(sheet: NightSheet) -> Deal:
    """The night's game as it was last set up, with the likely stacks. What is not known is left at zero."""
    night, game = sheet.night, current_game(sheet.night)
    usual, settings = setup(game), _last_settings(sheet.night, game)
    stakes = {name: settings.get(name, 0) for name in (*usual.needed, *usual.optional) if name in settings}
    if "big" in usual.needed:
        stakes |= {"small": night.small_blind, "big": night.big_blind, "bomb_pot": 0}
    rows = sheet.from_the_left_of(sheet.dealer.seat) if sheet.dealer else sheet.rows
    if night.is_tournament:
        tournament = TournamentState(night.tournament)
        if table := tournament.table_of(sheet.dealer.seat.player_id if sheet.dealer else 0):
            rows = [row for row in rows if row.seat.player_id in table]
        if "big" in usual.needed:
            level = tournament.blinds
            stakes |= {"small": level.small, "big": level.big, "big_blind_ante": level.ante}
    likely, chip = likely_stacks(sheet), night.smallest_chip
    stacks = {row.seat: likely[row.seat.player_id] // chip * chip for row in rows}
    return Deal(
        game,
        {seat: stack for seat, stack in stacks.items() if stack},
        Blinds(**stakes),
        settings.get("limit") or usual.limit or "no-limit",
        settings.get("least_bet"),
        settings.get("most_bet"),
        (settings.get("boards") or 1) if usual.boards else 1,
        carried_in=in_middle(night),
    )


def _last_settings(night: Night, game: Game) -> dict[str, Any]:
    """A game with an ante that has not been logged yet takes the ante of another such game."""
    settings = {name: value for name, value in night.game_settings.get(game.key, {}).items() if value is not None}
    if "ante" in settings or "ante" not in setup(game).needed:
        return settings
    others = [each for key, each in night.game_settings.items() if "ante" in setup(CATALOGUE[key]).needed]
    antes = {each["ante"] for each in others if each.get("ante")}
    return settings | {"ante": antes.pop()} if len(antes) == 1 else settings


def history_of(record: Record) -> History:
    """A suit that was stored for a card entered without one is dropped, so that it blocks no real card."""
    history = cast(History, record.hand)
    actions = [
        action._replace(cards=tuple(suitless(card.rank) if card in record.suitless else card for card in action.cards))
        for action in history.actions
    ]
    return history._replace(actions=tuple(actions))


def split_actions(history: History) -> tuple[tuple[Action, ...], tuple[Action, ...]]:
    """Those that belong to the deal (the forced bets and a second board), and the moves that were logged."""
    opening = tuple(takewhile(lambda action: action.kind in FORCED or action.kind is Act.BOARDS, history.actions))
    return opening, history.actions[len(opening) :]


def deal_of(record: Record, sheet: NightSheet) -> Deal:
    """The deal that a hand began with, for changing it."""
    history = cast(History, record.hand)
    opening, _ = split_actions(history)
    seats = {row.seat.player_id: row.seat for row in sheet.rows}
    names = [seats[pk].player.name if pk in seats else "" for pk in record.player_ids]
    deal = Deal(
        history.game,
        {seats[pk]: stack or 0 for pk, stack in zip(record.player_ids, history.stacks, strict=True) if pk in seats},
        _blinds_of(history, opening, names),
        history.limit.kind,
        boards=next((action.amount for action in opening if action.kind is Act.BOARDS), 1),
        carried_in=history.carried_in,
    )
    if _limit_of(deal, history.chip).small != history.limit.small:
        deal = replace(deal, least_bet=history.limit.small)
    if _limit_of(deal, history.chip).big != history.limit.big:
        deal = replace(deal, most_bet=history.limit.big)
    return deal


def _blinds_of(history: History, opening: tuple[Action, ...], names: list[str]) -> Blinds:
    def posts(kind: Act) -> dict[int, int]:
        return {action.seat: action.amount for action in opening if action.kind is kind}

    def amount(kind: Act) -> int:
        return max(posts(kind).values(), default=0)

    dead = posts(Act.DEAD)
    dealer_ante = dead.pop(len(names) - 1, 0) if "dealer_ante" in setup(history.game).optional else 0
    big_blind_ante = sum(dead.pop(seat, 0) for seat in posts(Act.BIG_BLIND))
    return Blinds(
        small=amount(Act.SMALL_BLIND),
        big=amount(Act.BIG_BLIND),
        ante=0 if history.bomb_pot else amount(Act.ANTE),
        bomb_pot=amount(Act.ANTE) if history.bomb_pot else 0,
        big_blind_ante=big_blind_ante,
        dealer_ante=dealer_ante,
        straddles=list(posts(Act.STRADDLE).values()),
        missed_small=[names[seat] for seat in dead],
        missed_big=[names[seat] for seat in posts(Act.POST)],
        bring_in=history.bring_in,
        price=history.price,
        extra_card_price=history.extra_card_price,
    )
