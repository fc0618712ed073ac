"""What one player's hand is worth for one part of a pot.

Cards or suits may be unknown, so a score is a range: the least and the most that the hand can be worth. A pot is
decided whenever those ranges leave no doubt.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.cards import JACK, JOKER, SUITS, UNKNOWN, Card, card_of, suitless
from games.errors import UndecidedError
from games.rankings.faces import best_badugi, best_spade, most_pips
from games.rankings.high import strength
from games.rankings.lows import WORST_EIGHT, best_low
from games.rankings.ranked import Pool, Ranked, Value
from games.rankings.wild_high import Scale, best_high, scale_for
from games.showdown.wilds import NO_FACTS, Facts, hole_cards, wild_choices
from games.variants.blocks import BADUGI_RANKINGS, HIGH_RANKINGS, LOW_RANKINGS, SPADE_RANKINGS, Part
from games.variants.game import Game, Player
from games.variants.house_rules import HouseRules
from games.variants.points import points, totals, with_aces

__all__ = ["NO_FACTS", "Facts", "Score", "has_openers", "score", "showing"]

Cards = tuple[Card, ...]
_NATURAL, _WILD, _BUG, _ABSENT = range(4)  # the role in which a card plays


class Score(NamedTuple):
    least: Value  # empty, if the hand does not qualify
    most: Value
    hand: Ranked  # what the known cards make


def score(game: Game, part: Part, player: Player, board: Cards, facts: Facts, seen: frozenset[Card]) -> Score:
    """`seen` is every card that is known to be out, which a card without a suit therefore is not."""
    if part.ranking in HIGH_RANKINGS or part.ranking in LOW_RANKINGS:
        return _poker_score(game, part, player, board, facts, seen)
    if part.ranking in SPADE_RANKINGS:
        return _spade_score(game, part, player, facts, seen)
    cards = player.cards if part.use == "hand" else (*player.cards, *board)
    if UNKNOWN in cards or (part.ranking in BADUGI_RANKINGS and any(card > JOKER for card in cards)):
        what = "cards and suits" if part.ranking in BADUGI_RANKINGS else "cards"
        message = f"The {part.name} cannot be judged without all of {player.name}’s {what}."
        raise UndecidedError(message, player=player.name, field="cards")
    if part.ranking == "target":
        hand = _nearest(game.house_rules, part, player)
    else:
        pools = [
            [(*player.cards, *board)[place] for place in pool]
            for pool in _pools(part.use, len(player.cards), len(board))
        ]
        ace_high = part.ranking == "ace-high-badugi"
        hand = max(
            most_pips(pool) if part.ranking == "most-pips" else best_badugi(pool, ace_high=ace_high) for pool in pools
        )
    return Score(hand.value, hand.value, hand)


def _pools(use: str, own: int, shared: int) -> Iterator[tuple[int, ...]]:
    """The sets of cards from which a hand may be picked, as places among a player's cards and then the board's."""
    hand, board = tuple(range(own)), tuple(range(own, own + shared))
    if use == "exactly-two":
        yield from (two + three for two in combinations(hand, 2) for three in combinations(board, 3))
    elif use == "up-to-two":
        yield from (two + board for two in combinations(hand, 2))
    elif use == "row-or-column":
        yield from (hand + board[:3], hand + board[:1] + board[3:])
    else:
        yield hand if use == "hand" else hand + board


def plain_strength(use: str, cards: Cards, board: Cards) -> int:
    """The fast path: the best high hand of real cards, none of them wild."""
    held = cards + board
    if use == "any":
        return strength(held)
    return max(strength([held[place] for place in pool]) for pool in _pools(use, len(cards), len(board)))


def _scale(ranking: str, rules: HouseRules) -> Scale | str:
    if ranking in LOW_RANKINGS:
        return ranking
    return scale_for(
        ranking, rules.five_of_a_kind, rules.double_ace_flush, rules.three_card_order, rules.short_deck_order
    )


def _roles(game: Game, part: Part, cards: Cards, wild: frozenset[int], unknown: int) -> tuple[int, ...]:
    rules = game.house_rules
    if part.ranking in LOW_RANKINGS and rules.wilds_in_low == "face-value":
        wild = frozenset()
    special = {JOKER: _BUG if rules.joker == "bug" else _WILD, UNKNOWN: unknown}
    return tuple(special.get(card, _WILD if place in wild else _NATURAL) for place, card in enumerate(cards))


def _pool(cards: Cards, roles: Sequence[int], places: Sequence[int]) -> Pool:
    by_role: tuple[list[Card], ...] = ([], [], [], [])
    for place in places:
        by_role[roles[place]].append(cards[place])
    return Pool(tuple(by_role[_NATURAL]), tuple(by_role[_WILD]), tuple(by_role[_BUG]))


def _rank_pool(pool: Pool, scale: Scale | str) -> Ranked:
    return best_low(pool, scale) if isinstance(scale, str) else best_high(pool, scale)


@lru_cache(maxsize=4096)  # each side pot, and each house rule that is tried the other way, asks again
def _best_hand(scale: Scale | str, use: str, cards: Cards, own: int, roles: tuple[int, ...]) -> Ranked:
    pools = [_pool(cards, roles, places) for places in _pools(use, own, len(cards) - own)]
    if len(pools) == 1:
        return _rank_pool(pools[0], scale)
    # There are many pools, as in Omaha. Values are looked up by each pool's shape, and only the best are laid out.
    values = [_shape_value(_shape(pool), scale) for pool in pools]
    best = max(values)
    hands = (_rank_pool(pool, scale) for pool, value in zip(pools, values, strict=True) if value == best)
    return max(hands, key=lambda hand: (hand.value, -hand.wilds_used))


def _shape(pool: Pool) -> Pool:
    """A pool that ranks the same, with all that cannot matter removed, so that many pools share one shape."""
    naturals = sorted(pool.naturals)
    suits = [card.suit for card in naturals]
    more_than_five = len(suits) + len(pool.wilds) + len(pool.bugs) > 5
    if more_than_five or (len(set(suits)) <= 1 and "" not in suits):  # suits matter only if there can be a flush
        return pool
    return Pool(tuple([suitless(card.rank) for card in naturals]), (JOKER,) * len(pool.wilds), pool.bugs)


@lru_cache(maxsize=16384)
def _shape_value(shape: Pool, scale: Scale | str) -> Value:
    return _rank_pool(shape, scale).value


def _poker_score(game: Game, part: Part, player: Player, board: Cards, facts: Facts, seen: frozenset[Card]) -> Score:
    rules, cards = game.house_rules, (*player.cards, *board)
    scale, choices = _scale(part.ranking, rules), wild_choices(game, player, board, facts)

    def best(cards: Cards, unknown: int) -> Ranked:
        hands = [
            _best_hand(scale, part.use, cards, len(player.cards), _roles(game, part, cards, wild, unknown))
            for wild in choices
        ]
        return max(hands, key=lambda hand: (hand.value, -hand.wilds_used))

    def worth(hand: Ranked) -> Value:
        if not hand.value or not _qualifies(part, scale, hand.value):
            return ()
        used = sum(
            1 for card, stands_for in zip(hand.cards, hand.stands_for, strict=True) if stands_for and card != UNKNOWN
        )
        tie_break = {"split": 0, "natural-wins": -min(used, 1), "fewest-wilds": -used}[rules.wild_ties]
        return (*hand.value, tie_break) if len(hand.cards) == HIGH_RANKINGS.get(part.ranking, 5) else hand.value

    hand = best(cards, _ABSENT)
    if max(cards) <= JOKER:
        return Score(worth(hand), worth(hand), hand)
    # Suits count only through flushes, so the extremes are that no missing suit matches, and that all do.
    # An unknown card is at worst no card at all, and at best a wild one.
    suited = {cards, *(tuple(_with_suit(card, suit, seen) for card in cards) for suit in SUITS)}
    least = min(worth(best(each, _ABSENT)) for each in suited)
    most = max(worth(best(each, _WILD)) for each in suited)
    if UNKNOWN in cards and most and rules.wild_ties != "split":
        most = (*most[:-1], 0)
    return Score(least, most, hand)


def _with_suit(card: Card, suit: str, seen: frozenset[Card]) -> Card:
    if card.suit or not card.rank or card_of(card.rank, suit) in seen:
        return card
    return card_of(card.rank, suit)


def _qualifies(part: Part, scale: Scale | str, value: Value) -> bool:
    if part.qualifier == "trips-or-better" and isinstance(scale, Scale):
        return value[0] >= scale.level("three")
    return part.qualifier != "eight-or-better" or value >= WORST_EIGHT


def _spade_score(game: Game, part: Part, player: Player, facts: Facts, seen: frozenset[Card]) -> Score:
    def best(cards: Sequence[Card]) -> Ranked:
        return best_spade(cards, lowest=part.ranking == "low-spade", ace_low=game.house_rules.low_spade == "ace")

    def could_be(cards: Sequence[Card]) -> list[Card]:
        unseen = [card for card in game.deck if card not in seen] if UNKNOWN in cards else []
        return [*(_with_suit(card, "s", seen) for card in cards), *unseen]

    down, named = hole_cards(game, player), [card for card in facts.hole_spades if card]
    hand = best([*down, *(card for card in named if card in player.cards)])
    if None in facts.hole_spades or any(card in player.cards for card in named):
        return Score(hand.value, hand.value, hand)
    all_given = len(down) >= min(game.description.cards_in("down") - game.has_common_card, len(player.cards))
    if all_given and len(down) < game.description.cards_in("down") and len(player.cards) in game.hand_size:
        all_given = any(step.may_buy_up for step in game.steps)  # or else the last down card was left out
    values = [best([card]).value for card in could_be(down if all_given else player.cards)]
    if named:  # any hole spade that was not named is worse than those that were
        values = [value for value in values if value < min(best([card]).value for card in named)]
    return Score(hand.value, max([hand.value, *values]), hand)


def _nearest(rules: HouseRules, part: Part, player: Player) -> Ranked:
    """The value is whether the total is safe from going over, its nearness, and whether it is on the favoured side."""
    inwards = 1 if part.name == "low" else -1
    side = {"share": 0, "under": -1, "over": 1, "inside": inwards, "outside": -inwards}[rules.equal_distance]

    def value(total: int) -> Value:
        over = total - part.target
        return (over <= 0 or rules.going_over == "allowed", -abs(over), over * side >= 0)

    total = max(with_aces(*player.total) if player.total else totals(player.cards, rules.tens), key=value)
    bust = total > part.target and rules.going_over == "loses"
    return Ranked(() if bust else value(total), points(total), player.cards, (None,) * len(player.cards))


def showing(game: Game, up_cards: Sequence[Card], facts: Facts = NO_FACTS) -> Value:
    """What cards that are face up are worth by the first part of the pot, to find who opens. Greater is better.

    Cards that are wild for everyone count as wild. A total is taken with each ace as 11.
    """
    part, cards = game.parts[0], tuple(up_cards)
    if part.ranking == "target":
        return (totals(cards, game.house_rules.tens)[-1],)
    if part.ranking in BADUGI_RANKINGS:
        return best_badugi(cards, ace_high=part.ranking == "ace-high-badugi").value
    if part.ranking not in LOW_RANKINGS and part.ranking not in HIGH_RANKINGS:
        part = Part("high")
    public = Game(game.description._replace(wilds=tuple(w for w in game.description.wilds if "lowest" not in w)))
    if facts.queen is None and facts.follower is None:
        facts = Facts(queen="none")
    (wild,) = wild_choices(public, Player("", cards), (), facts)
    pool, scale = (
        _pool(cards, _roles(game, part, cards, wild, _ABSENT), range(len(cards))),
        _scale(part.ranking, game.house_rules),
    )
    if not cards:
        return ()
    return (best_low(pool, scale, min(len(cards), 5)) if isinstance(scale, str) else best_high(pool, scale)).value


def has_openers(game: Game, cards: Sequence[Card]) -> bool:
    """Whether the hand is a pair of jacks or better."""
    scale, player = _scale("high", game.house_rules), Player("", tuple(cards), down=tuple(cards))
    assert isinstance(scale, Scale)
    return _poker_score(game, Part("high"), player, (), Facts("none"), frozenset()).most >= (scale.level("pair"), JACK)
