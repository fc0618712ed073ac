"""What has been tapped on the Who wins? screen, as its script sends it, and the hand that this makes."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rest_framework import serializers

from games import Card, Facts, Game, HandError, Showdown, game_from, parse_partial_cards, questions
from games.cards import RANKS, UNKNOWN
from games.formats.showdown_json import MAX_TURNS
from games.showdown.resolution import MAX_PLAYERS
from games.variants.game import DECLARATIONS
from games.variants.points import parse_target
from tracker.clubs.errors import RefusedError
from tracker.hands.records import Record
from tracker.hands.services.recording import build_winners
from tracker.hands.showdowns import Details, ShowdownSeat, build_showdown
from tracker.money.amounts import AmountError
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import MAX_SEATS
from tracker.web.api import PlainSerializer

_CHIPS_EACH = 12  # what each puts in while the pot is not given: it divides evenly in most splits


def _text(**kwargs: Any) -> serializers.CharField:
    return serializers.CharField(allow_blank=True, default="", max_length=40, **kwargs)


def _cards() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=2), max_length=54, default=list)


def _ids(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=MAX_SEATS, **kwargs)


class _Holder(PlainSerializer):
    id = serializers.IntegerField()
    cards = _cards()
    hole = serializers.IntegerField(min_value=0, allow_null=True, default=None)  # if not the game's usual number
    mucked = serializers.BooleanField(default=False)
    total = _text()
    aces = serializers.IntegerField(min_value=0, max_value=4, default=0)
    declared = serializers.ChoiceField(DECLARATIONS, allow_blank=True, default="")
    shares = serializers.IntegerField(min_value=1, max_value=10**15, default=1)
    place = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, default=1)


class _Turn(PlainSerializer):
    id = serializers.IntegerField()
    amount = _text()
    lost = serializers.BooleanField()


class _Entry(PlainSerializer):
    """Amounts are as typed, apart from `carried`. Players are given by id."""

    game = serializers.DictField()
    boards = serializers.ListField(child=_cards(), max_length=4, default=list)  # one for each of the game's slots
    players = serializers.ListField(child=_Holder(), max_length=MAX_PLAYERS)
    folded = _ids(allow_null=True, default=None)  # who else was dealt in, for a saved hand
    nobody = serializers.BooleanField(default=False)
    dealer = serializers.IntegerField(allow_null=True, default=None)
    pot = _text()  # with what was carried in; in a game of turns, the ante
    carried = serializers.IntegerField(min_value=0, default=0)
    unequal = serializers.BooleanField(default=False)
    stakes = serializers.DictField(child=serializers.CharField(allow_blank=True, max_length=40), default=dict)
    bought = serializers.DictField(child=serializers.CharField(allow_blank=True, max_length=40), default=dict)
    paid = serializers.DictField(child=serializers.CharField(allow_blank=True, max_length=40), default=dict)
    turns = serializers.ListField(child=_Turn(), max_length=MAX_TURNS, default=list)
    queen = serializers.ChoiceField([*RANKS, "last", "none"], allow_blank=True, default="")
    follower = serializers.ChoiceField(list(RANKS), allow_blank=True, default="")
    spades = _cards()


def read_game(definition: object) -> Game:
    """A game that a page has carried as JSON."""
    try:
        stored = json.loads(definition) if isinstance(definition, str) else definition
        if isinstance(stored, dict):
            return game_from(stored)
    except HandError as error:
        raise RefusedError(str(error), "game") from None
    except (ValueError, RecursionError):
        pass
    raise RefusedError("The page sent a game that cannot be read. Reload it.", "game")


class HandEntry:
    """`seats` are everyone who can be chosen, from the dealer's left, and `playing` those who are dealt in."""

    def __init__(self, text: str, night: Night, seats: Sequence[Seat], playing: Sequence[Seat]) -> None:
        try:
            parsed = _Entry(data=json.loads(text))
        except (ValueError, RecursionError):
            parsed = _Entry(data={})
        if not parsed.is_valid():
            raise RefusedError(
                f"The {next(iter(parsed.errors))} of this hand cannot be read. Check it, or clear the hand."
            )
        self.data, self.night, self.playing = parsed.validated_data, night, playing
        self.game = read_game(self.data["game"])
        self.asks = questions(self.game)
        self.holders = {holder["id"]: holder for holder in self.data["players"]}
        ids = [seat.player_id for seat in seats]
        if self.holders.keys() - set(ids):
            raise RefusedError("Someone in this hand has left the table. Take them out of it.", "players")
        self.dealer = seats[ids.index(self.data["dealer"])] if self.data["dealer"] in ids else None
        first = ids.index(self.data["dealer"]) + 1 if self.dealer else 0
        self.seats = [*seats[first:], *seats[:first]]
        self.unequal = self.data["unequal"] and self.asks.side_pots

    def amount(self, text: str, field: str = "pot") -> int:
        try:
            return self.night.chip_unit.parse(text) if text else 0
        except AmountError as error:
            raise RefusedError(str(error), field) from None

    @property
    def has_pot(self) -> bool:
        if self.unequal:
            return any(self.data["stakes"].values())
        return bool(self.data["pot"]) or (self.asks.entry == "turns" and self.data["carried"] > 0)

    @property
    def paid(self) -> dict[int, int]:
        typed = {seat.player_id: self.data["paid"].get(str(seat.player_id)) for seat in self.seats}
        return {pk: self.amount(text, "paid") for pk, text in typed.items() if text}

    def _read_cards(self, words: Sequence[str], size: int) -> tuple[Card, ...]:
        """Those that are still to be tapped count as unknown."""
        try:
            cards = parse_partial_cards(" ".join(words))
        except HandError as error:
            raise RefusedError(str(error), "cards") from None
        return (*cards, *[UNKNOWN] * (size - len(cards)))

    @property
    def boards(self) -> list[tuple[Card, ...]]:
        boards: dict[int, tuple[Card, ...]] = {0: ()}
        tapped: list[list[str]] = self.data["boards"]
        for place, slot in enumerate(self.asks.boards):
            words = tapped[place] if place < len(tapped) else []
            if slot.optional and not words:
                continue
            if slot.optional and slot.board and len(words) < 3:  # a second run shares the cards that were already out
                cards = (*boards[0][: slot.cards - len(words)], *self._read_cards(words, 0))
            else:
                cards = self._read_cards(words, slot.cards)
            boards[slot.board] = (*boards.get(slot.board, ()), *cards)
        return list(boards.values())

    @property
    def facts(self) -> Facts:
        queen, earlier, spades = self.data["queen"], self.data["follower"], self._read_cards(self.data["spades"], 0)
        if not (self.asks.queen and queen):
            return Facts(hole_spades=spades)
        if queen not in ("last", "none"):
            return Facts(None, RANKS.index(queen) + 2, spades)
        kept = queen == "last" and earlier and self.asks.earlier_follower
        return Facts(queen, RANKS.index(earlier) + 2 if kept else None, spades)

    def shown(self, seat: Seat) -> ShowdownSeat:
        holder, asks = self.holders[seat.player_id], self.asks
        part = ShowdownSeat(seat, declared=holder["declared"] or None if asks.declarations else None)
        if asks.entry != "cards" or (holder["mucked"] and not holder["cards"]):
            return part
        if asks.totals and holder["total"]:
            try:
                return replace(part, total=(parse_target(holder["total"]), holder["aces"]))
            except HandError:
                raise RefusedError(f"{seat}’s total must be a multiple of ½, such as 16.5.", "total") from None
        common = len(self.boards[0]) if self.game.has_common_card else 0
        cards = self._read_cards(holder["cards"], asks.least_cards - common)
        hole = asks.hole_cards - common if holder["hole"] is None else holder["hole"]
        return replace(part, cards=cards, down=cards[:hole] if asks.hole_cards else ())

    def _folded(self) -> set[int]:
        """Who was dealt in and is out of the hand."""
        if self.unequal:
            return {seat.player_id for seat in self.seats if self.data["stakes"].get(str(seat.player_id))}
        if self.data["folded"] is not None:
            return set(self.data["folded"])
        lone_winner = self.asks.entry == "winners" and len(self.holders) == 1
        if self.asks.stay_or_drop or self.data["nobody"] or lone_winner:
            others = [seat.player_id for seat in self.playing if seat.player_id not in self.holders]
            return set(others[: max(self.game.most_players - len(self.holders), 0)])
        return set()

    def _parts(self, only: Sequence[int] | None) -> list[ShowdownSeat]:
        folded = self._folded()
        live = self.holders if only is None else only
        return [
            self.shown(seat) if seat.player_id in live else ShowdownSeat(seat, folded=True)
            for seat in self.seats
            if seat.player_id in folded or seat.player_id in self.holders
        ]

    def _named_game(self) -> Game:
        places: dict[int, dict[str, int]] = {}
        for seat in self.seats:
            if holder := self.holders.get(seat.player_id):
                places.setdefault(holder["place"] if self.unequal else 1, {})[seat.player.name] = holder["shares"]
        return self.game.won_by(*(places[place] for place in sorted(places)))

    def _new_chips(self, players: int) -> int:
        """The pot, less what was carried in."""
        if not self.has_pot:
            return _CHIPS_EACH * players * self.night.smallest_chip
        pot, carried = self.amount(self.data["pot"]), int(self.data["carried"])
        if pot < carried:
            middle = self.night.chip_unit.show(carried, brief=True)
            raise RefusedError(f"The pot must be at least the {middle} that was in the middle.", "pot")
        if not pot:
            raise RefusedError("The pot must be above zero.", "pot")
        return pot - carried

    def _staked(self, part: ShowdownSeat) -> ShowdownSeat:
        key = str(part.seat.player_id)
        if not self.data["stakes"].get(key):
            raise RefusedError(f"Say what {part.seat} put in.", "pot")
        dead = self.amount(self.data["bought"].get(key, "")) if self.asks.bought_cards else 0
        return replace(part, contributed=self.amount(self.data["stakes"][key]), dead=dead)

    def _turns(self, parts: Sequence[ShowdownSeat]) -> list[tuple[int, int]]:
        places, turns = {part.seat.player_id: place for place, part in enumerate(parts)}, []
        for turn in self.data["turns"]:
            if turn["id"] in places:
                amount = self.amount(turn["amount"], "turns")
                turns.append((places[turn["id"]], -amount if turn["lost"] else amount))
        return turns

    def record(self, only: Sequence[int] | None = None) -> Record:
        """It may be a hand that cannot be judged. With `only`, it is as if the other players had folded."""
        game, parts, carried = self.game, self._parts(only), self.data["carried"]
        details = Details(carried, self.facts, from_memory=True)
        if self.asks.entry == "turns":
            ante = self.amount(self.data["pot"]) if self.has_pot else self.night.smallest_chip
            parts = [replace(part, contributed=ante) for part in parts]
            return build_showdown(self.night, game, [], parts, None, replace(details, turns=self._turns(parts)))
        if self.asks.entry == "winners":
            game = self._named_game()
            even = len({holder["shares"] for holder in self.holders.values()}) == 1
            if even and not (carried or self.unequal) and self.data["folded"] is None:
                winners = [part.seat for part in parts if not part.folded]
                return build_winners(self.night, game, winners, self._new_chips(len(winners)))
        if self.unequal and self.has_pot:
            return build_showdown(self.night, game, self.boards, list(map(self._staked, parts)), None, details)
        return build_showdown(self.night, game, self.boards, parts, self._new_chips(len(parts)), details)


def entry_of(record: Record, night: Night) -> dict[str, Any]:
    """What would be tapped to make this saved showdown."""
    showdown, typed = record.hand, night.chip_unit.typed
    assert isinstance(showdown, Showdown)
    game, facts, ids = showdown.game, showdown.facts, record.player_ids
    asks, players = questions(game), dict(zip(ids, showdown.players, strict=True))

    def words(cards: Sequence[Card]) -> list[str]:
        return [f"{str(card)[0]}?" if card in record.suitless else str(card) for card in cards]

    boards, slots = [words(board) for board in (showdown.board, *showdown.more_boards)] + [[]], []
    for slot in asks.boards:
        slots.append(boards[slot.board][: slot.cards])
        boards[slot.board] = boards[slot.board][slot.cards :]
    places = {name: (place, share) for place, winners in enumerate(game.places, 1) for name, share in winners}
    holders = []
    for pk, player in players.items():
        if player.folded:
            continue
        up = list(player.cards)
        for card in player.down:
            up.remove(card)
        halves, aces = player.total or (0, 0)
        place, shares = places.get(player.name, (len(game.places) + 1, 1))
        holder = {"id": pk, "cards": words([*player.down, *up]), "hole": len(player.down), "mucked": not player.shows}
        holder |= {"total": f"{halves / 2:g}" if halves else "", "aces": aces, "declared": player.declared or ""}
        holders.append(holder | {"place": place, "shares": shares})
    follower = RANKS[facts.follower - 2] if facts.follower else ""
    pot = record.put_in
    if asks.entry == "turns":
        pot = showdown.players[0].contributed + sum(
            amount for seat, amount in showdown.turns if seat == 0 and amount < 0
        )
    return {
        "game": Game.of(game.description).as_json(),
        "boards": slots,
        "players": holders,
        "folded": [pk for pk, player in players.items() if player.folded or asks.stay_or_drop],
        "nobody": not holders,
        "dealer": ids[-1],
        "pot": typed(pot),
        "carried": showdown.carried_in,
        "unequal": not record.pot_only,
        "stakes": {} if record.pot_only else {pk: typed(player.contributed) for pk, player in players.items()},
        "bought": {pk: typed(player.dead) for pk, player in players.items() if player.dead and not record.pot_only},
        "turns": [{"id": ids[seat], "amount": typed(abs(n)), "lost": n < 0} for seat, n in showdown.turns],
        "queen": facts.queen or follower,
        "follower": follower if facts.queen else "",
        "spades": [str(card) for card in facts.hole_spades if card],
    }
