"""A game in the table's words, drawn from its description: how to play, what is wild, and its house rules."""

from collections.abc import Callable, Iterator
from itertools import groupby

from games.cards import RANKS, parse_cards, rank_face, rank_name
from games.variants.blocks import FOLLOW_THE_QUEEN, LOWEST, LOWEST_IN_HOLE, Part, Step
from games.variants.families import ENTRIES
from games.variants.game import Game, listed
from games.variants.house_rules import RULES
from games.variants.points import points

USES = {
    "any": "Any of your cards and the board’s can play.",
    "exactly-two": "Use exactly two of your cards, with three from the board.",
    "up-to-two": "Use at most two of your cards, with the board.",
    "row-or-column": "The board is a cross, with the centre turned last. Use your cards with its row or its column.",
    "hand": "Only your own cards play.",
}
_RANKINGS = {
    "high": "the best poker hand",
    "short-deck": "the best poker hand, where a flush beats a full house and A-6-7-8-9 is a straight",
    "three-card": "the best three-card hand",
    "two-card": "the highest pair, or else the highest cards",
    "high-card": "the highest card",
    "ace-to-five": "the lowest hand (5-4-3-2-A is best)",
    "ace-to-six": "the lowest hand (6-4-3-2-A is best, and straights and flushes count against you)",
    "deuce-to-seven": "the lowest hand (7-5-4-3-2 is best, and aces, straights and flushes count against you)",
    "badugi": "the best badugi (the most cards of different ranks and suits, then the lowest, with aces low)",
    "ace-high-badugi": "the best badugi (the most cards of different ranks and suits, then the lowest, with aces high)",
    "high-spade": "the highest spade in the hole",
    "low-spade": "the lowest spade in the hole",
    "most-pips": "the most pips (an ace counts 1, and a picture card nothing)",
}
_QUALIFIERS = {
    "none": "",
    "eight-or-better": ", if it is eight or better",
    "trips-or-better": ", if it is three of a kind or better",
}
_FORCED = {
    "blinds": "Post the blinds.",
    "antes": "Everyone antes.",
    "antes-or-blinds": "Ante, or post blinds.",
    "bomb-pot": "Everyone puts in the same amount.",
}
_STEPS = {
    "down": "deal {cards} down",
    "up": "deal {cards} up",
    "blind": "deal {cards} down, which nobody may look at",
    "outward": "deal {cards} each, seen by everyone but the holder",
    "board": "deal {cards} to the board",
    "draw": "draw up to {cards}",
    "discard": "discard {cards}",
    "pass": "pass {cards} to the left",
    "roll": "turn {cards} up",
    "roll-to-beat": "in turn, turn your cards up until you are ahead, with a bet after each turn",
    "hit": "in turn, take a card or pass, and then bet, until nobody takes one",
    "declare": "all at once, declare high, low or both",
    "in-or-out": "all at once, say whether you are in or out",
    "bet": "bet",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WILD_LABELS = {
    LOWEST: "Your lowest rank",
    LOWEST_IN_HOLE: "Your lowest hole rank",
    FOLLOW_THE_QUEEN: "Queens and the rank that follows one",
}


def wild_label(wild: str) -> str:
    if len(wild) == 1:
        rank = RANKS.index(wild) + 2
        return f"{rank_face(rank)}s" if rank <= 10 else rank_name(rank, plural=True).capitalize()
    return _WILD_LABELS.get(wild) or parse_cards(wild)[0].face


def wild_words(game: Game) -> str:
    """`3s and 9s wild`, or nothing if no card is."""
    description, rules = game.description, game.house_rules
    labels = {wild: wild_label(wild) for wild in description.wilds}
    if FOLLOW_THE_QUEEN in labels and rules.queens == "not-wild":
        labels[FOLLOW_THE_QUEEN] = "The rank that follows a queen"
    if LOWEST in labels and rules.little_ones == "with-a-king":
        labels[LOWEST] = "Your lowest rank (if you hold a king)"
    words = list(labels.values())
    if description.has_centre_card and rules.board_wild != "none":
        card = "The board card" if game.board_size == 1 else "The centre card"
        words.append(card if rules.board_wild == "card" else f"{card}’s rank")
    if description.jokers:
        jokers = "One joker" if description.jokers == 1 else "Two jokers"
        words.append(f"{jokers} (the bug)" if rules.joker == "bug" else jokers)
    later = [word.lower() if word[1].isalpha() else word for word in words[1:]]
    return f"{listed([words[0], *later])} wild" if words else ""


def part_words(part: Part) -> str:
    """Who wins it: `the highest spade in the hole`."""
    if part.target:
        return f"the total nearest {points(part.target)}"
    own = " in your own cards" if part.name == "hand" else ""
    return _RANKINGS[part.ranking] + own + _QUALIFIERS[part.qualifier]


def house_rule_words(game: Game, show: Callable[[int], str] = str) -> list[str]:
    """The house rules that differ from the usual ones for this game. `show` words an amount of chips."""
    from games.variants.choices import rules_that_apply  # it takes its labels from this module

    usual, words = ENTRIES[game.key].description.rules, []
    for name in rules_that_apply(game):
        value = getattr(game.house_rules, name)
        if value == getattr(usual, name) or name == "low_half":  # the halves are told with who wins
            continue
        if name == "match_cap":
            words.append(f"A match costs at most {show(value)}.")
        elif name == "passes":
            words.append(
                "After one pass, you draw no more." if value == 1 else f"After {value} passes, you draw no more."
            )
        else:
            words.append(RULES[name].values[value])
    return words


def how_to_play(game: Game, show: Callable[[int], str] = str) -> list[str]:
    """A few sentences: the deal, what is wild, who wins, any unusual house rules, and the game's own note."""
    description = game.description
    note = [description.note] if description.note else []
    if not game.needs_cards:
        return note or ["Play it as the dealer says, and name the winners."]
    lines = ["Use the short deck, from sixes to aces."] if description.short_deck else []
    lines += [_FORCED[description.forced], *_dealing(game)]
    if wild := wild_words(game):
        lines.append(f"{wild}.")
    return [*lines, *_winning(game), *house_rule_words(game, show), *note]


def _dealing(game: Game) -> Iterator[str]:
    """A sentence for each stage that ends in a bet. Stages that repeat are told once."""
    stages: list[list[str]] = [[]]
    for step in game.steps:
        stages[-1].append(_step_words(game, step))
        if step.kind in ("bet", "hit", "roll-to-beat"):
            stages.append([])
    for stage, same in groupby(filter(None, stages)):
        words, times = ", then ".join(stage), len(list(same))
        if times > 1:
            words = f"{'twice' if times == 2 else f'{_number(times)} times'}: {words}"
        yield f"{words[0].upper()}{words[1:]}."
    if any(step.opener == "jacks" for step in game.steps):
        yield "It takes a pair of jacks or better to open. If nobody opens, the pot carries."
    if any(step.may_buy_up for step in game.steps):
        yield "You may pay to take the last card face up."
    for rule in game.description.up_cards:
        if rule.effect == "extra-card":
            yield f"Each {rank_name(rule.rank)} that comes face up earns an extra card."
        elif game.house_rules.up_card_price != "nothing":
            price = "the pot" if game.house_rules.up_card_price == "pot" else "the dealer’s price"
            yield f"For each {rank_name(rule.rank)} that comes face up, pay {price} or fold."


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _step_words(game: Game, step: Step) -> str:
    if step.kind == "board" and game.description.boards > 1:
        return f"deal {_number(step.cards)} to each of two boards"
    return _STEPS[step.kind].format(cards=_number(step.cards))


def _winning(game: Game) -> Iterator[str]:
    parts, pot = game.parts, game.description.pot
    if game.board_size:
        yield USES[parts[0].use]
    if parts[0].target:
        yield "An ace counts 1 or 11, a picture card ½, and any other card its number."
    if game.description.boards > 1:
        yield "Each board plays for half the pot."
    if pot == "scoop":
        yield f"To win you need both {part_words(parts[0])} and {part_words(parts[1])}. Otherwise the pot carries."
    elif len(parts) == 2:
        yield f"Half goes to {part_words(parts[0])}, and half to {part_words(parts[1])}."
    else:
        yield f"The pot goes to {part_words(parts[0])}."
        if parts[0].qualifier != "none":
            yield "Otherwise it carries."
    if pot == "matched" and game.house_rules.losers_match == "each":
        yield "Everyone who stays in and loses matches the pot, for the next deal."
