"""The house rules: their values, their defaults, and what each value means in the table's words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.errors import MalformedError

MAX_RULE_NUMBER = 10**15


class HouseRules(NamedTuple):
    """Every rule has a value in every game, and bears only on the games that it fits."""

    five_of_a_kind: str = "beats-royal"
    double_ace_flush: str = "not-allowed"
    wild_ties: str = "split"
    wilds_in_low: str = "wild"
    joker: str = "wild"
    board_wild: str = "none"
    lowest_card_ace: str = "high"
    little_ones: str = "always"
    queens: str = "wild"
    last_card_queen: str = "cancels-follower"
    no_queen: str = "play-on"
    no_spade: str = "high-takes-all"
    low_spade: str = "deuce"
    low_half: str = "none"
    low_ranking: str = "ace-to-five"
    declaring: str = "cards-speak"
    both_ties: str = "loses"
    backing_in: str = "allowed"
    all_bust: str = "cards-speak"
    three_card_order: str = "straight-flush-high"
    short_deck_order: str = "straight-over-trips"
    losers_match: str = "each"
    match_cap: int | None = None
    cap_limits: str = "wins-and-losses"
    guts_tie: str = "split"
    lone_stayer: str = "wins"
    up_card_price: str = "pot"
    stud_runs_out: str = "common-card"
    draw_runs_out: str = "reshuffle-discards"
    going_over: str = "allowed"
    equal_distance: str = "share"
    tens: str = "ten"
    drawn_cards: str = "up"
    passes: int | None = None
    passes_counted: str = "in-all"


class Rule(NamedTuple):
    label: str
    values: Mapping[str, str]  # each value and its meaning; empty for a rule that is a number or None


def _rule(label: str, **values: str) -> Rule:
    return Rule(label, {value.replace("_", "-"): meaning for value, meaning in values.items()})


# The keys are stored with hands and read from files, so they never change.
RULES = {
    "five_of_a_kind": _rule(
        "Five of a kind",
        beats_royal="Five of a kind beats a royal flush.",
        royal_wins="A royal flush beats five of a kind.",
        natural_royal_wins="A royal flush with no wild card beats five of a kind, which beats any other.",
    ),
    "double_ace_flush": _rule(
        "Double-ace flush",
        not_allowed="In a flush, a wild card is the highest missing rank.",
        allowed="In a flush, a wild card can be a second ace.",
    ),
    "wild_ties": _rule(
        "Ties with wild cards",
        split="Equal hands tie, with or without wild cards.",
        natural_wins="Of equal hands, one with no wild card wins.",
        fewest_wilds="Of equal hands, the one with the fewest wild cards wins.",
    ),
    "wilds_in_low": _rule(
        "Wild cards in a low",
        wild="Wild cards are wild for low too.",
        face_value="For low, wild cards count at face value. Jokers stay wild.",
    ),
    "joker": _rule(
        "The joker",
        wild="A joker is fully wild.",
        bug="A joker is the bug: it is an ace, or fills a straight or a flush. For low it is wild.",
    ),
    "board_wild": _rule(
        "The centre card",
        none="The centre card is not wild.",
        card="The centre card is wild.",
        rank="The centre card is wild, and so is every card of its rank.",
    ),
    "lowest_card_ace": _rule(
        "An ace as the lowest card",
        high="An ace is high, so it is not a player’s lowest card.",
        either="An ace may be a player’s lowest card, if that suits them.",
    ),
    "little_ones": _rule(
        "The lowest card",
        always="A player’s lowest rank is always wild.",
        with_a_king="A player’s lowest rank is wild only if they hold a king.",
    ),
    "queens": _rule(
        "Queens", wild="Queens are wild.", not_wild="Queens are not wild: only the rank that follows one is."
    ),
    "last_card_queen": _rule(
        "If the last up card is a queen",
        cancels_follower="If the last up card is a queen, the rank that followed an earlier one stops being wild.",
        keeps_follower="If the last up card is a queen, the rank that followed an earlier one stays wild.",
        nothing_wild="If the last up card is a queen, nothing is wild.",
    ),
    "no_queen": _rule(
        "If no queen shows",
        play_on="If no queen is dealt face up, the hand is played out all the same.",
        nothing_wild="If no queen is dealt face up, nothing is wild.",
        redeal="If no queen is dealt face up, the pot carries to a new deal.",
    ),
    "no_spade": _rule(
        "If nobody has a hole spade",
        high_takes_all="If nobody has a spade in the hole, the best hand takes all.",
        carries="If nobody has a spade in the hole, that half carries.",
    ),
    "low_spade": _rule("The lowest spade", deuce="The two is the lowest spade.", ace="The ace is the lowest spade."),
    "low_half": _rule(
        "Half for low",
        none="There is no half for low.",
        any_low="Half goes to the lowest hand.",
        eight_or_better="Half goes to the lowest hand, if it is eight or better.",
    ),
    "low_ranking": _rule(
        "The best low",
        ace_to_five="The best low is 5-4-3-2-A: straights and flushes do not count.",
        ace_to_six="The best low is 6-4-3-2-A: straights and flushes count against you.",
        deuce_to_seven="The best low is 7-5-4-3-2: aces are high, and straights and flushes count against you.",
    ),
    "declaring": _rule(
        "Declaring",
        cards_speak="Cards speak: every hand plays for both halves.",
        declare="Players declare high, low or both, and meet only those going the same way.",
    ),
    "both_ties": _rule(
        "Declaring both, and tying",
        loses="Whoever declares both and ties either half wins nothing.",
        shares="Whoever declares both and ties a half shares it.",
    ),
    "backing_in": _rule(
        "Backing in",
        allowed="When a player fails at both, the rest compete without them.",
        not_allowed="A hand that was beaten by a failed both cannot win.",
    ),
    "all_bust": _rule(
        "If declarations leave no winner",
        cards_speak="If declarations leave no winner, the cards speak.",
        split="If declarations leave no winner, the pot is split evenly.",
        carries="If declarations leave no winner, the pot carries.",
    ),
    "three_card_order": _rule(
        "Three-card hands",
        straight_flush_high="From the top: straight flush, three of a kind, straight, flush, pair.",
        trips_high="From the top: three of a kind, straight flush, straight, flush, pair.",
        flush_over_straight="From the top: straight flush, three of a kind, flush, straight, pair.",
        pairs_only="Only three of a kind, pairs and high cards count.",
    ),
    "short_deck_order": _rule(
        "Straights and three of a kind",
        straight_over_trips="A straight beats three of a kind.",
        trips_over_straight="Three of a kind beats a straight.",
    ),
    "losers_match": _rule(
        "Who matches the pot",
        each="Everyone who stays in and loses matches the pot.",
        worst_hand="Only the worst hand that stays in matches the pot.",
    ),
    "match_cap": _rule("The most that a match can cost"),
    "cap_limits": _rule(
        "What the cap limits",
        wins_and_losses="The cap limits the win as well as each match, and the rest carries.",
        losses_only="The cap limits each match, but the winner takes the whole pot.",
    ),
    "guts_tie": _rule(
        "A tie for best",
        split="Hands that tie for best split the pot, and only the losers match it.",
        all_match="After a tie for best nobody wins, and everyone who stayed in matches the pot.",
    ),
    "lone_stayer": _rule(
        "If only one stays in",
        wins="A player who stays in alone wins the pot.",
        must_beat_kitty="A player who stays in alone must beat the kitty, a spare hand, or match the pot.",
    ),
    "up_card_price": _rule(
        "The price of staying in",
        pot="The price of staying in is the pot.",
        set_price="The dealer sets the price of staying in.",
        nothing="Staying in costs nothing.",
    ),
    "stud_runs_out": _rule(
        "If the deck runs out",
        common_card="If the deck runs out, the last card is one common card for everyone.",
        reshuffle_folded="If the deck runs out, the folded cards are shuffled and dealt.",
    ),
    "draw_runs_out": _rule(
        "If the deck runs out",
        reshuffle_discards="If the deck runs out, the discards are shuffled, but never the drawer’s own.",
        reshuffle_folded="If the deck runs out, the folded hands are shuffled first.",
    ),
    "going_over": _rule(
        "Going over",
        allowed="You may go over a target: the nearest hand wins, from either side.",
        under_beats_over="Any hand at or under a target beats any hand that is over it.",
        loses="A hand that is over a target cannot win that half.",
    ),
    "equal_distance": _rule(
        "Hands equally near",
        share="Hands that are equally near a target share that half.",
        under="Of hands that are equally near, the one under the target wins.",
        over="Of hands that are equally near, the one over the target wins.",
        inside="Of hands that are equally near, the one between the targets wins.",
        outside="Of hands that are equally near, the one outside the targets wins.",
    ),
    "tens": _rule("Tens", ten="A ten counts 10.", half="A ten counts ½, like a picture card."),
    "drawn_cards": _rule("Drawn cards", up="Drawn cards are dealt face up.", down="Drawn cards are dealt face down."),
    "passes": _rule("The most passes that a player has"),
    "passes_counted": _rule(
        "Counting passes", in_all="Passes are counted over the whole hand.", in_a_row="Only passes in a row count."
    ),
}


def check_rule(name: object, value: object) -> None:
    if name not in RULES:
        raise MalformedError(f"“{name!s:.40}” is not a house rule.", field="rules")
    values = RULES[str(name)].values
    if values and not (isinstance(value, str) and value in values):
        raise MalformedError(f"“{name}” must be one of: {', '.join(values)}.", field="rules")
    if not values and value is not None and not (type(value) is int and 0 < value <= MAX_RULE_NUMBER):
        raise MalformedError(f"“{name}” must be a whole number above zero.", field="rules")


def with_rules(rules: HouseRules, changes: Any) -> HouseRules:
    if not isinstance(changes, Mapping):
        raise MalformedError("“rules” must be an object of house rules and their values.", field="rules")
    for name, value in changes.items():
        check_rule(name, value)
    return rules._replace(**changes)
