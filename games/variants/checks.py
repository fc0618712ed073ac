"""Refusing a description that cannot be dealt or won. The limits here also keep judging quick."""

from games.cards import MAX_JOKERS, RANKS, parse_cards
from games.errors import IllegalError
from games.variants.blocks import (
    BADUGI_RANKINGS,
    DEALT_TO_PLAYERS,
    FOLLOW_THE_QUEEN,
    HIGH_RANKINGS,
    LOW_RANKINGS,
    LOWEST,
    LOWEST_IN_HOLE,
    SPADE_RANKINGS,
    Description,
    Part,
)
from games.variants.points import MAX_TARGET

MAX_NAME, MAX_NOTE = 200, 2000
MAX_STEPS = 40
MAX_HAND = 10  # cards dealt to one player
MAX_HAND_OF_TWO = 7  # where two of them are picked, since every pair is tried
MAX_BOARD = 5
_MOVES_CARDS = (*DEALT_TO_PLAYERS, "board", "draw", "discard", "pass", "roll")


def check_description(game: Description) -> None:
    _require(0 < len(game.name.strip()) <= MAX_NAME, f"A game needs a name of 1 to {MAX_NAME} characters.", "name")
    _require(len(game.note) <= MAX_NOTE, f"A game’s note can have at most {MAX_NOTE:,} characters.", "note")
    _require(0 <= game.jokers <= MAX_JOKERS, "A deck has at most two jokers.", "jokers")
    _require(game.boards in (1, 2), "A game has one board or two.", "boards")
    if game.pot in ("named", "turns"):
        _require(not (game.steps or game.parts), f"{game.name} has no showdown, so it has no cards to set.", "game")
    else:
        _check_steps(game)
        _check_pot(game)
        for part in game.parts:
            _check_part(game, part)
    _check_wilds(game)
    fits = game.rules.low_half == "none" or game.takes_low_half
    _require(fits, f"A half for low fits only a plain high game, which {game.name} is not.", "rules")


def _require(holds: bool, message: str, field: str) -> None:
    if not holds:
        raise IllegalError(message, field=field)


def _check_steps(game: Description) -> None:
    _require(len(game.steps) <= MAX_STEPS, f"A game can have at most {MAX_STEPS} steps.", "steps")
    _require(bool(game.steps) and game.steps[0].kind in DEALT_TO_PLAYERS, "A game must begin with a deal.", "steps")
    held = hidden = 0
    for step in game.steps:
        if step.kind not in _MOVES_CARDS:
            _require(step.cards == 0, f"The step “{step.kind}” takes no number of cards.", "steps")
            continue
        _require(step.cards > 0, f"The step “{step.kind}” needs at least one card.", "hole")
        if step.kind in DEALT_TO_PLAYERS:
            held += step.cards
            hidden += 0 if step.kind == "up" else step.cards
        elif step.kind != "board":
            _require(step.cards <= hidden, f"A player cannot {step.kind} {step.cards} of {hidden} down cards.", "hole")
            hidden -= step.cards if step.kind in ("discard", "roll") else 0
    _require(held <= MAX_HAND, f"A player can be dealt at most {MAX_HAND} cards, and this game deals {held}.", "hole")
    _require(game.cards_kept > 0, "A player must keep at least one card.", "hole")
    _require(game.cards_in("board") <= MAX_BOARD, f"A board can have at most {MAX_BOARD} cards.", "steps")
    _require(game.boards == 1 or game.has("board"), "A game with no board cannot have two.", "boards")
    _require(not game.has("declare"), "Declaring is set by the house rule “declaring”, not by a step.", "steps")
    _require(not game.has("hit") or game.ranks_by("target"), "Only a game with targets can draw without end.", "steps")
    ranks = {rule.rank for rule in game.up_cards}
    sound = len(ranks) == len(game.up_cards) <= 2 and ranks <= set(range(2, 15))
    _require(sound, "At most two ranks can do something when they come face up.", "up_cards")
    _require(sum(rule.effect == "extra-card" for rule in game.up_cards) < 2, "One rank can earn a card.", "up_cards")


def _check_pot(game: Description) -> None:
    parts = game.parts
    _require(bool(parts), "There is no way to win this pot: it needs at least one part.", "parts")
    _require(len(parts) <= 2, "A pot can have at most two halves.", "parts")
    _require(len({part.name for part in parts}) == len(parts), "The halves of a pot need different names.", "parts")
    _require(game.pot != "scoop" or len(parts) == 2, "A pot that must be scooped needs two halves.", "parts")
    if game.pot == "matched":
        _require(len(parts) == 1 and not game.has("board"), "A matched pot has no halves and no board.", "parts")
        _require(parts[0].qualifier == "none", "A matched pot has no qualifier.", "parts")
        _require(not game.ranks_by(*SPADE_RANKINGS), "A matched pot cannot go to a spade.", "parts")
    if game.ranks_by("target"):
        halves = [(part.name, part.ranking) for part in parts]
        sound = halves == [("high", "target"), ("low", "target")] and game.pot == "shared"
        _require(sound, "A game with targets has a high one and then a low one.", "parts")
        _require(0 < parts[1].target <= parts[0].target <= MAX_TARGET, "Targets run from ½ to 999½.", "targets")
    unfit = game.ranks_by("high", "three-card", *LOW_RANKINGS) if game.short_deck else game.ranks_by("short-deck")
    _require(not unfit, "The short deck goes with the short-deck ranking, and has no low.", "parts")


def _check_part(game: Description, part: Part) -> None:
    hand, board = game.cards_kept, game.cards_in("board")
    unwinnable = f"There is no way to win the {part.name}:"
    _require(part.ranking == "target" or not part.target, f"The {part.name} has no use for a target.", "parts")
    if part.ranking in SPADE_RANKINGS:
        _require(game.has("down"), f"{unwinnable} nobody has a hole card.", "parts")
    five = part.ranking in LOW_RANKINGS or HIGH_RANKINGS.get(part.ranking) == 5
    needed = 5 if five else 4 if part.ranking in BADUGI_RANKINGS else HIGH_RANKINGS.get(part.ranking, 1)
    if part.use in ("exactly-two", "up-to-two"):
        _require(five and hand >= 2 and board >= 3, f"{unwinnable} it needs two hole cards and a board.", "parts")
        message = f"Where two hole cards play, a player can be dealt at most {MAX_HAND_OF_TWO}."
        _require(game.cards_dealt <= MAX_HAND_OF_TWO and not game.up_cards, message, "hole")
    if part.use == "row-or-column":
        _require(board == 5, f"{unwinnable} a cross needs five board cards.", "parts")
    usable = hand + {"hand": 0, "row-or-column": 3}.get(part.use, board)
    _require(usable >= needed, f"{unwinnable} it takes {needed} cards, and a player has {usable}.", "hole")
    fitting = {"none": True, "eight-or-better": part.ranking in LOW_RANKINGS, "trips-or-better": part.ranking == "high"}
    _require(fitting[part.qualifier], f"{unwinnable} “{part.qualifier}” does not fit its ranking.", "parts")


def _check_wilds(game: Description) -> None:
    if game.wilds or game.jokers:
        _require(game.takes_wilds, f"Wild cards and jokers make no sense in {game.name}.", "wild")
    for wild in game.wilds:
        if wild == FOLLOW_THE_QUEEN:
            _require(game.has("up"), "No card can follow a queen, since none is dealt face up.", "wild")
        elif wild == LOWEST_IN_HOLE:
            _require(game.has("down"), "Nobody has a hole card to be wild.", "wild")
        elif wild != LOWEST and game.short_deck:
            rank = RANKS.index(wild) + 2 if len(wild) == 1 else parse_cards(wild)[0].rank
            _require(rank >= 6, f"The short deck has no {wild}.", "wild")
