"""How a hand begins: the stakes that fit its game, and the forced bets that they make."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.errors import IllegalError
from games.play.history import Act, Action, Blinds
from games.play.limits import Limit
from games.play.plan import plan_of
from games.variants.game import Game

STAKE_LABELS = {
    "small": "Small blind",
    "big": "Big blind",
    "ante": "Ante",
    "dealer_ante": "Dealer’s ante, for everyone",
    "big_blind_ante": "Big-blind ante",
    "straddles": "Straddle",
    "missed_small": "Posts a missed small blind",
    "missed_big": "Posts a missed big blind",
    "bomb_pot": "Bomb pot, each",
    "bring_in": "Bring-in",
    "price": "The dealer’s price",
    "extra_card_price": "Price of an extra card",
}
_WITH_BLINDS = ("ante", "big_blind_ante", "straddles", "bomb_pot", "missed_small", "missed_big")


class Setup(NamedTuple):
    """What to ask before a hand. The names are those of the fields of `Blinds`."""

    needed: tuple[str, ...]
    optional: tuple[str, ...]
    limit: str | None  # the usual kind, or None if the game has no betting
    boards: bool  # whether it can be dealt with a second board


def setup(game: Game) -> Setup:
    description = game.description
    needed, optional = {
        "blinds": (("small", "big"), list(_WITH_BLINDS)),
        "antes": (("ante",), ["dealer_ante"]),
        "antes-or-blinds": (("ante",), ["small", "big", "dealer_ante"]),
        "bomb-pot": (("bomb_pot",), []),
    }[description.forced]
    effects = {rule.effect for rule in description.up_cards}
    if plan_of(game).has_bring_in:
        optional.append("bring_in")
    has_set_price = "pay-or-fold" in effects and game.house_rules.up_card_price == "set-price"
    if has_set_price or any(step.may_buy_up for step in game.steps):
        optional.append("price")
    if "extra-card" in effects:
        optional.append("extra_card_price")
    if not description.has("bet", "hit", "roll-to-beat"):
        limit = None
    elif game.board_size and description.forced != "antes":
        limit = "pot" if game.parts[0].use == "exactly-two" else "no-limit"
    else:
        limit = "no-limit" if description.short_deck else "spread"
    return Setup(needed, tuple(optional), limit, description.boards == 1 and plan_of(game).board_sizes == (3, 4, 5))


def usual_limit(game: Game, blinds: Blinds, chip: int) -> Limit:
    """For a hand that is given none: a spread of one to five antes where that is usual, or else no limit."""
    least = blinds.big or blinds.bomb_pot or blinds.ante or chip
    least = max(least, blinds.bring_in)
    return Limit.spread(least, 5 * least) if setup(game).limit == "spread" else Limit.no_limit(least)


def forced_bets(blinds: Blinds, names: Sequence[str]) -> Iterator[Action]:
    count = len(names)
    if blinds.bomb_pot or blinds.ante:
        yield from (Action(Act.ANTE, seat, blinds.bomb_pot or blinds.ante) for seat in range(count))
    if blinds.bomb_pot:
        return
    small, big = (1, 0) if count == 2 or not blinds.small else (0, 1)  # heads-up, the dealer has the small blind
    if len(blinds.straddles) > count - 1 - bool(blinds.small):
        raise IllegalError("There are more straddles than seats to post them.", field="straddles")
    if strangers := {*blinds.missed_small, *blinds.missed_big} - set(names):
        raise IllegalError(f"{min(strangers)} missed a blind, but is not in the hand.", field="blinds")
    posts = [
        Action(Act.SMALL_BLIND, small, blinds.small),
        Action(Act.BIG_BLIND, big, blinds.big),
        *(Action(Act.STRADDLE, seat, amount) for seat, amount in enumerate(blinds.straddles, big + 1)),
    ]
    blind_seats = {post.seat for post in posts if post.amount}
    posts += [
        Action(Act.POST, seat, blinds.big)
        for seat, name in enumerate(names)
        if name in blinds.missed_big and seat not in blind_seats
    ]
    for seat, name in enumerate(names):  # last, since a short stack pays its blind first
        dead = blinds.small if name in blinds.missed_small else 0
        if seat == big:
            dead += blinds.big_blind_ante
        if seat == count - 1:
            dead += blinds.dealer_ante
        posts.append(Action(Act.DEAD, seat, dead))
    yield from (post for post in posts if post.amount)
