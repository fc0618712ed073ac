"""What one hand says about each player in it, as counts that add up over hands.

A fact's name is a path, such as `holdem/vpip` or `splits/targets/7–27`. One that ends in `+` is a sum of
amounts; the others count hands or actions. Big blinds are held in ten-thousandths, so that sums are exact.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from games import Act, Card, Game, History, Outcome, Ruling, Showdown
from games.cards import JOKER
from games.play.history import FORCED
from games.play.replay import replay
from games.play.table import Table
from games.variants.splits import points
from tracker.hands.records import Record
from tracker.money.sharing import share
from tracker.stats.all_ins import AllIn, all_in
from tracker.stats.game_keys import game_key

BB = 10_000
POSITIONS = ("Early", "Hijack", "Cut-off", "Button", "Small blind", "Big blind")
RANKS = "AKQJT98765432"
_BETTING = (Act.FOLD, Act.CHECK, Act.CALL, Act.RAISE)
Facts = Counter[str]


@dataclass
class HandFacts:
    seats: list[Facts]
    nets: list[int] = field(default_factory=list)  # in the record's unit; empty if the hand has no outcome
    table: Table | None = None
    all_in: AllIn | None = None


def flop_games(facts: Facts) -> list[str]:
    """The keys of the games for which these facts have VPIP and the other playing stats."""
    keys = (fact.removesuffix("/hands") for fact in facts if fact.endswith("/hands"))
    return [key for key in keys if key != "splits"]


def is_about_cards(fact: str) -> bool:
    """Whether a fact is about the game or the cards, and not about how someone bets."""
    return fact.startswith(("game/", "splits/", "holdem/held/", "holdem/shown/"))


def is_plain_holdem(game: Game) -> bool:
    return game_key(game) == "holdem" and not game.has_wilds


def nets_of(ruling: Ruling) -> list[int]:
    """By seat. Having to match the pot is a loss of this hand, though the chips go into the next."""
    matches = ruling.outcome.matches if ruling.outcome else {}
    return [net - matches.get(name, 0) for name, net in (ruling.net or {}).items()]


def hand_facts(record: Record, ruling: Ruling, complete: bool, worth: Fraction | None) -> HandFacts:
    """`complete` means that the hands around it were all logged too. `worth` is one chip in minor units, or None."""
    hand, found = record.hand, HandFacts([Facts() for _ in record.player_ids])
    if not ruling.net or not (outcome := ruling.outcome):
        return found
    found.nets = nets_of(ruling)
    if isinstance(hand, History) and hand.game.dealing == "board":
        _board_game(hand, outcome, found, complete, suits_known=not record.suitless)
    elif isinstance(hand, History | Showdown) and hand.game.dealing == "splits":
        _splits(hand, outcome, found, None if record.pot_only else worth)
    game = f"game/{game_key(hand.game)}"
    for own in found.seats:
        own[f"{game}/dealt_in"] = 1
    if worth and not record.pot_only:
        for own, net in zip(found.seats, found.nets, strict=True):
            own.update({f"{game}/priced": 1, f"{game}/net+": round(net * worth)})
        for seat, other, amount in transfers(ruling, worth):
            rival = f"vs/{record.player_ids[other]}"
            found.seats[seat].update({rival: 1, f"{rival}/net+": amount})
    return found


def _board_game(history: History, outcome: Outcome, found: HandFacts, complete: bool, suits_known: bool) -> None:
    forced = next((i for i, action in enumerate(history.actions) if action.kind not in FORCED), len(history.actions))
    found.table = table = replay(history._replace(actions=history.actions[:forced]))
    seats, raises, raiser = [Facts() for _ in history.names], 0, None
    stopped_at = [tuple(board) for board in table.boards]
    for action in history.actions[forced:]:
        seat, street, price, stack = action.seat, table.round, table.price, table.stacks[action.seat]
        table.go_on([action])
        if action.kind is Act.BOARD and not street and len(table.live) > 1:
            for each in table.live:
                seats[each]["flops"] = 1
        if action.kind not in _BETTING:
            continue
        own, paid = seats[seat], table.stacks[seat] < stack
        raised = action.kind is Act.RAISE and table.price > price
        if paid or action.kind is Act.FOLD:
            stopped_at = [tuple(board) for board in table.boards]
        if street == 0:
            own["vpip"] |= paid
            own["pfr"] |= raised
            if raises == 1 and seat != raiser:
                own["3bet_chances"], own["3bets"] = 1, int(raised)
            if raised:
                raises, raiser = raises + 1, seat
        else:
            own["bets" if raised else "calls"] += paid
            if street == 1 and seat == raiser and not price and stack and "cbet_chances" not in own:
                own["cbet_chances"], own["cbets"] = 1, int(raised)
    if suits_known and not history.game.has_wilds:
        found.all_in = all_in(table, outcome, stopped_at)

    big = max((action.amount for action in history.actions[:forced] if action.kind is Act.BIG_BLIND), default=0)
    if not complete or not big or history.bomb_pot:
        return
    walk = len(table.live) == 1 and not any(own["vpip"] for own in seats)
    posted = {action.kind: action.seat for action in history.actions[:forced]}
    for seat, (own, name) in enumerate(zip(seats, history.names, strict=True)):
        won = (2 * BB * found.nets[seat] + big) // (2 * big)
        collected = outcome.payouts[name] - outcome.returned.get(name, 0)
        own.update({"hands": 1, "dealt": int(not (walk and seat in table.live)), "bb+": won, "bb_squared+": won**2})
        if len(table.live) > 1 and seat in table.live:
            own.update(showdowns=1, showdowns_won=int(collected > 0))
        if found.all_in and seat in table.live:
            own.update({"all_ins": 1, "luck+": round((collected - found.all_in.expected[seat]) * BB / big)})
        groups = [f"position/{_position(seat, len(seats), posted)}"]
        cards = table.known.get(seat, ())
        if is_plain_holdem(history.game) and suits_known and len(cards) == 2 and max(cards) < JOKER:
            seen_by = ("held", "shown") if table.shows_all(seat) else ("held",)
            groups += [f"{who}/{starting_hand(cards)}" for who in seen_by]
        for group in groups:
            own.update({group: 1, f"{group}/bb+": won})
        found.seats[seat].update({f"{game_key(history.game)}/{fact}": int(n) for fact, n in own.items() if n})


def _position(seat: int, count: int, posted: dict[Act, int]) -> str:
    """Heads-up, the button posts the small blind, and counts as the button."""
    if posted.get(Act.BIG_BLIND) == seat:
        return "Big blind"
    if posted.get(Act.SMALL_BLIND) == seat and seat != count - 1:
        return "Small blind"
    return POSITIONS[max(seat + 4 - count, 0)]


def starting_hand(cards: Sequence[Card]) -> str:
    high, low = sorted(cards, reverse=True, key=lambda card: card.rank)
    ranks = RANKS[14 - high.rank] + RANKS[14 - low.rank]
    if high.rank == low.rank:
        return ranks
    return f"{ranks}s" if high.suit == low.suit else f"{ranks}o"


def _splits(hand: History | Showdown, outcome: Outcome, found: HandFacts, worth: Fraction | None) -> None:
    """Halves, scoops and quarters are those of the main pot."""
    if isinstance(hand, History):
        table, draws = replay(hand), Counter(action.seat for action in hand.actions if action.kind is Act.DRAW)
        ends = [(name, seat in table.live, draws[seat]) for seat, name in enumerate(hand.names)]
        drawn_known = [True] * len(ends)
    else:
        ends = [(player.name, not player.folded, len(player.cards) - 2) for player in hand.players]
        drawn_known = [bool(player.cards) for player in hand.players]
    main = outcome.pots[0] if outcome.pots else None
    targets = "targets/" + "–".join(map(points, sorted(part.target for part in hand.game.parts)))
    for seat, (name, live, drawn) in enumerate(ends):
        own = Facts({"hands": 1, targets: 1})
        if worth:
            own.update({f"{targets}/priced": 1, f"{targets}/net+": round(found.nets[seat] * worth)})
        if live and main and len(main.players) > 1:
            won = [award for award in main.awards if name in award.shares]
            part = sum(Fraction(1, len(award.shares)) for award in won) / len(main.awards)
            own.update(["showdowns", *(award.part for award in won if award.part in ("low", "high"))])
            own.update(scoops=int(part == 1), quarters=int(0 < part < Fraction(1, 2)))
            if drawn_known[seat]:
                own.update({"draws_known": 1, "drawn+": drawn})
        found.seats[seat].update({f"splits/{fact}": n for fact, n in own.items() if n})


def transfers(ruling: Ruling, worth: Fraction) -> Iterator[tuple[int, int, int]]:
    """(seat, other seat, what the first took from the other) in minor units, with each pair in both orders.

    Each loser's chips go to the winners, in proportion to what each won.
    """
    nets = list((ruling.net or {}).values())
    winners = {seat: net for seat, net in enumerate(nets) if net > 0}
    for loser, net in enumerate(nets):
        if net < 0 and winners:
            lost = -net * worth.numerator if worth.denominator == 1 else round(-net * worth)
            for winner, part in (share(lost, winners) if len(winners) > 1 else dict.fromkeys(winners, lost)).items():
                yield winner, loser, part
                yield loser, winner, -part
