"""Who holds each card, and who can see it."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import chain

from games.cards import JOKER, UNKNOWN, Card, rank_name
from games.errors import IllegalError
from games.showdown.resolution import given_twice
from games.variants.game import Game

Cards = tuple[Card, ...]
ON_BOARD, DISCARDED = -1, -2  # in place of a seat, as the holder of a card


@cache
def _each_seat(seats: int, times: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats) for _ in range(times))


class Held:
    """One card while it is in one player's hand. It is UNKNOWN until the record names it."""

    __slots__ = ("card", "facing", "passed_to", "public")

    def __init__(self, facing: str, card: Card = UNKNOWN) -> None:
        self.card = card
        self.facing = facing  # how it lies: "down", "up", "blind" or "outward", as the steps that deal are named
        self.public = facing == "up"  # it lies face up, or has been shown
        self.passed_to: int | None = None

    def is_seen(self, holder: int, viewers: Sequence[int]) -> bool:
        if self.public or self.passed_to in viewers:
            return True
        if self.facing == "outward":
            return any(viewer != holder for viewer in viewers)
        return self.facing == "down" and holder in viewers


class _Hands(dict[int, list[Held]]):
    """Each seat's cards, laid out only when they are first looked at: most hands fold with no need for that."""

    __slots__ = ("facing", "noted", "size")
    facing: str  # of the first deal
    size: int
    noted: Sequence[Cards]  # everyone's first cards, if the record names them all

    def __missing__(self, seat: int) -> list[Held]:
        cards = self.noted[seat] if self.noted else [UNKNOWN] * self.size
        hand = self[seat] = [Held(self.facing, card) for card in cards]
        return hand


class Holdings:
    """Every seat's cards. A folded hand stays with its seat, but its cards can be reshuffled."""

    __slots__ = (
        "_lowest",
        "_not_unique",
        "_reshuffle_after",
        "dealt",
        "game",
        "hands",
        "holders",
        "live",
        "named",
        "names",
    )

    def __init__(self, game: Game, names: Sequence[str], live: Container[int], reshuffle_after: int | None) -> None:
        self.game, self.names, self.live = game, names, live
        self.hands = hands = _Hands()
        hands.facing, hands.size, hands.noted = "down", 0, ()
        self.holders: dict[Card, int] = {}  # of every real card that has been named
        self.named: Sequence[Held] = ()  # one for each card that the latest action named
        self.dealt = 0  # how many cards have left the deck
        self._lowest = game.deck[0]
        self._reshuffle_after = reshuffle_after  # once more cards than this are dealt, one can come round again
        self._not_unique: list[Card] = []  # the jokers, and the cards without a suit, that have been named

    def deal(self, seat: int, facing: str, card: Card = UNKNOWN) -> Held:
        held = Held(facing, card)
        self.dealt += 1
        self.claim(seat, (card,))
        self.hands[seat].append(held)
        return held

    def deal_unknown(self, seats: Sequence[int], facing: str, count: int) -> None:
        hands = self.hands
        if self.dealt or hands:
            for seat in seats:
                hands[seat] += [Held(facing) for _ in range(count)]
        else:
            hands.facing, hands.size = facing, count
        self.dealt += count * len(seats)

    def every_hand(self) -> list[list[Held]]:
        return [self.hands[seat] for seat in range(len(self.names))]

    def note_first_deal(self, hands: Sequence[Cards]) -> bool:
        """Name everyone's first cards at once. If any is unusual, do nothing and return False."""
        size = self.hands.size
        if self.hands or self.holders or not size or {*map(len, hands)} != {size}:
            return False
        holders = dict(zip(chain.from_iterable(hands), _each_seat(len(hands), size)))  # noqa: B905 (checked above)
        if len(holders) != self.dealt or min(holders) < self._lowest or max(holders) >= JOKER:
            return False
        self.holders, self.hands.noted = holders, hands
        return True

    @property
    def reshuffled(self) -> bool:
        return self._reshuffle_after is not None and self.dealt > self._reshuffle_after

    def is_out(self, card: Card) -> bool:
        """Whether a real card is known to be somewhere other than in the deck."""
        holder = self.holders.get(card)
        return holder is not None and (holder == ON_BOARD or holder in self.live or not self.reshuffled)

    def claim(self, holder: int, cards: Sequence[Card]) -> None:
        """Note where cards are that have not been named before, or refuse them."""
        holders = self.holders
        for card in cards:
            if card in holders or not self._lowest <= card < JOKER or self._not_unique:
                self._claim_unusual(holder, card)
            else:
                holders[card] = holder

    def _claim_unusual(self, holder: int, card: Card) -> None:
        if card == UNKNOWN:
            return
        name, field = (None, "board") if holder == ON_BOARD else (self.names[holder], "cards")
        if self.is_out(card):
            raise given_twice(card, self._place(self.holders[card]), self._place(holder), name)
        if card == JOKER:
            most, refusal = self.game.description.jokers, f"That is more jokers than {self.game.title} has."
        elif card.rank < self._lowest.rank:
            most, refusal = 0, f"The short deck has no {card.face}."
        else:
            most, refusal = 4, f"That makes five {rank_name(card.rank, plural=True)}."
        same_rank = sum(other.rank == card.rank for other in (*self.holders, *self._not_unique))
        if not most or (same_rank >= most and not self.reshuffled):
            raise IllegalError(refusal, player=name, field=field)
        if card < JOKER:
            self.holders[card] = holder
        else:
            self._not_unique.append(card)

    def _place(self, holder: int) -> str:
        if holder < 0:
            return "on the board" if holder == ON_BOARD else "among the discards"
        return f"in {self.names[holder]}’s hand"

    def identify(self, seat: int, cards: Cards, among: Sequence[Held] | None = None) -> Sequence[Held]:
        """Find each named card in a player's hand. One that is not known to be there is one of the unknown cards."""
        if among is None:
            among = self.hands[seat]
        known = {held.card: held for held in among if held.card < JOKER}
        found = [known.pop(card) for card in cards if card in known]
        self.named = found if len(found) == len(cards) else self._match(seat, cards, among)
        return self.named

    def _match(self, seat: int, cards: Cards, among: Sequence[Held]) -> list[Held]:
        free, found = sorted(among, key=lambda held: held.public), {}
        whole_hand = len(cards) >= len(among)

        def is_same(held: Held, card: Card) -> bool:
            # A joker or a card without a suit can be held twice, so one that is already face up is another.
            return held.card == card != UNKNOWN and (card < JOKER or whole_hand or not held.public)

        def differs_only_by_a_missing_suit(held: Held, card: Card) -> bool:
            return held.card.rank == card.rank > 0 and max(held.card, card) > JOKER and (whole_hand or not held.public)

        def is_unknown(held: Held, card: Card) -> bool:
            return held.card == UNKNOWN != card

        def both_are_unknown(held: Held, card: Card) -> bool:
            return held.card == UNKNOWN == card

        def is_not_named(held: Held, card: Card) -> bool:
            return card == UNKNOWN

        for fits in (is_same, differs_only_by_a_missing_suit, is_unknown, both_are_unknown, is_not_named):
            for place, card in enumerate(cards):
                if place not in found and (held := next((each for each in free if fits(each, card)), None)):
                    free.remove(held)
                    found[place] = held
                    if card != held.card and card != UNKNOWN and not (card > JOKER and card.rank == held.card.rank):
                        self._forget(held.card)
                        self.claim(seat, (card,))
                        held.card = card
            if len(found) == len(cards):
                return [found[place] for place in range(len(cards))]
        self.claim(seat, [card for place, card in enumerate(cards) if place not in found])
        name, size = self.names[seat], len(self.hands[seat])
        message = f"{name} is given {size + len(cards) - len(found)} different cards, but holds {size}."
        raise IllegalError(message, player=name, field="cards")

    def _forget(self, card: Card) -> None:
        self.holders.pop(card, None)
        if card in self._not_unique:
            self._not_unique.remove(card)

    def face_down(self, seat: int) -> list[Held]:
        return [held for held in self.hands[seat] if held.facing != "up"]

    def face_up(self, seat: int) -> list[Card]:
        return [held.card for held in self.hands[seat] if held.facing == "up"]

    def identify_face_down(self, seat: int, cards: Cards) -> Sequence[Held]:
        for card in cards:
            if card < JOKER and card in self.face_up(seat):
                name = self.names[seat]
                raise IllegalError(f"{name}’s {card.face} is already face up.", player=name, field="cards")
        return self.identify(seat, cards, self.face_down(seat))

    def remove(self, seat: int, cards: Cards, unnamed: int) -> list[Held]:
        """Take down cards out of a hand: those that are named, and so many more."""
        hand, removed = self.hands[seat], list(self.identify_face_down(seat, cards))
        if unnamed:
            rest = [held for held in self.face_down(seat) if held not in removed]
            if unnamed < len(rest):  # any of them may have gone, so the record cannot say what this player holds
                for place, held in enumerate(rest):
                    self._forget(held.card)
                    rest[place] = hand[hand.index(held)] = Held(held.facing)
            removed += rest[:unnamed]
        for held in removed:
            hand.remove(held)
            if held.card < JOKER:
                self.holders[held.card] = DISCARDED
        return removed

    def receive(self, seat: int, passed: Sequence[Held]) -> None:
        for held in passed:
            held.passed_to = seat if held.facing == "down" else None
            self.hands[seat].append(Held(held.facing, held.card))
            if held.card < JOKER:
                self.holders[held.card] = seat
