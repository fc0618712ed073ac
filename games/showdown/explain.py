"""Why a part of a pot went where it did: each hand as data, and the sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.cards import ACE, JOKER, Card, faces, rank_name
from games.errors import HandError
from games.showdown.contests import Comparison, Contest, Note
from games.showdown.deciding import deciding_rules
from games.showdown.scores import Score
from games.showdown.wilds import NO_FACTS, Facts
from games.variants.blocks import BADUGI_RANKINGS, HIGH_RANKINGS, LOW_RANKINGS, SPADE_RANKINGS, Part
from games.variants.game import Game, Player, listed
from games.variants.house_rules import RULES, HouseRules
from games.variants.points import points


class ShownHand(NamedTuple):
    """What one player's cards make, for one part of a pot."""

    words: str  # "a full house, kings full of nines", "8-5-4-3-A", "26½"
    cards: tuple[Card, ...]  # those that play, as a dealer would lay them out
    stands_for: tuple[Card | None, ...]  # for each of them, what it plays as if it is wild; without a suit if any does
    certain: bool = True  # False if cards or suits that are not known could make it another hand

    @property
    def wilds(self) -> list[tuple[Card, Card]]:
        """Each wild card, and what it stands for."""
        return [(card, other) for card, other in zip(self.cards, self.stands_for, strict=True) if other]


def describe_hands(
    game: Game, player: Player, board: Sequence[Card] = (), facts: Facts = NO_FACTS
) -> dict[str, ShownHand]:
    """One player's hand for each part of the pot. A part is left out if it cannot be told yet."""
    comparison, hands = Comparison(game, (player,), tuple(board), facts), {}
    for part in game.parts if player.shows else ():
        try:
            hands[part.name] = _shown_hand(part, comparison.score(part, player))
        except HandError:
            continue
    return hands


def hands_in(contest: Contest) -> dict[str, ShownHand]:
    """The hand of everyone who was compared, winners and losers alike."""
    comparison = contest.comparison
    if comparison is None or not contest.judged_by:
        return {}
    part = contest.judged_by[0]
    entered = [
        p for p in comparison.shown if p in (contest.entrants or contest.winners) or _goes_for(comparison.game, p, part)
    ]
    return {player.name: _shown_hand(part, comparison.score(part, player)) for player in entered}


def _goes_for(game: Game, player: Player, part: Part) -> bool:
    return not game.is_declared or player.declared in (None, part.name, "both")


def _shown_hand(part: Part, score: Score) -> ShownHand:
    hand, certain = score.hand, score.least == score.most
    if part.qualifier == "eight-or-better" and not score.most:
        return ShownHand("no low", (), ())
    return ShownHand(hand.words or "not known", hand.cards, hand.stands_for, certain)


_HAS_OWN_SENTENCE = ("all_bust", "guts_tie", "lone_stayer", "cap_limits", "losers_match")


def explain(contest: Contest) -> str:
    comparison = contest.comparison
    notes = [(note, _note(note)) for note in contest.notes]
    if comparison is None:
        return " ".join(sentence for _, sentence in notes)
    won = [sentence for part in contest.judged_by if contest.winners for sentence in _won(contest, comparison, part)]
    after = [note for note, _ in notes if won and _comes_after_the_winner(note)]
    rules = comparison.game.house_rules
    decided = [
        f"House rule: {RULES[name].values[getattr(rules, name)]}"
        for name in deciding_rules(contest)
        if _needs_a_sentence(name, comparison.game)
    ]
    before = [sentence for note, sentence in notes if note not in after]
    return " ".join([*before, *won, *(sentence for note, sentence in notes if note in after), *decided])


def _needs_a_sentence(rule: str, game: Game) -> bool:
    """Splits has sentences of its own, which tell all but an unusual rule for declarations."""
    if game.parts[0].target:
        return rule in ("both_ties", "backing_in") and getattr(game.house_rules, rule) != getattr(HouseRules(), rule)
    return rule not in _HAS_OWN_SENTENCE and bool(RULES[rule].values)


def _comes_after_the_winner(note: Note) -> bool:
    if note.kind == "unqualified":
        return note.part is not None and not note.part.target
    return note.kind in ("only-the-worst", "one-matches", "several-match")


_NOTES = {
    "one-matches": "{names} must match the pot.",
    "several-match": "{names} must each match the pot.",
    "named": "{names} won, as named.",
    "only-player": "{names} is the only player left in it.",
    "only-hand": "{names} shows the only hand.",
    "others-mucked": "Everyone but {names} has mucked.",
    "nobody-in": "Nobody is in, so the pot carries.",
    "lone-stayer": "Only {names} stayed in.",
    "beats-kitty": "{names} stayed in alone, and beats the kitty.",
    "kitty-holds": "{names} stayed in alone and does not beat the kitty, so the pot carries.",
    "tie-all-match": "{names} tie for best, so nobody wins and the pot carries.",
    "over-the-cap": "What is over the cap carries.",
    "only-the-worst": "Only the worst hand matches.",
    "turns": "{names} took this from the pot.",
    "left-in-pot": "What is left in the pot carries.",
    "redeal": "No queen was dealt face up, so the pot carries to a new deal.",
    "no-scoop": "Nobody wins both ways, so the pot carries.",
    "all-over": "Every hand is over, so the nearest wins.",
    "failed-both": "{names} declared both, and did not win both.",
    "all-failed": "Everyone declared both and nobody won both, so the cards speak.",
    "bust-cards-speak": "The declarations leave no winner, so the cards speak.",
    "bust-split": "The declarations leave no winner, so {names} split the pot evenly.",
    "bust-carries": "The declarations leave no winner, so the pot carries.",
    "half-carries": "Nobody has a spade in the hole, so this half carries.",
    "unentered": "Nobody is left going {part}, so that half goes with the other.",
    "carries": "The pot carries.",
}


def _note(note: Note) -> str:
    part = note.part
    if note.kind == "unqualified" and part:
        if part.target:
            return f"Nobody is at or under {points(part.target)}, so that half goes with the other."
        if part.ranking in SPADE_RANKINGS:
            return "Nobody has a spade in the hole."
        return "Nobody has a low." if part.ranking in LOW_RANKINGS else "Nobody has three of a kind or better."
    return _NOTES[note.kind].format(names=listed([player.name for player in note.players]), part=part and part.name)


def _won(contest: Contest, comparison: Comparison, part: Part) -> Iterator[str]:
    winners = contest.winners
    scores = {player.name: comparison.score(part, player) for player in contest.entrants or comparison.shown}
    best = scores[winners[0].name]
    if part.target:
        yield from _nearest(comparison, part, winners, scores)
        return
    names, words, alone = listed([player.name for player in winners]), best.hand.words, len(winners) == 1
    if part.ranking in SPADE_RANKINGS:
        yield f"{names} has {words} in the hole."
    elif part.ranking in HIGH_RANKINGS:
        if alone:
            yield f"{names} wins with {words} ({faces(best.hand.cards)})."
        elif _board_plays(comparison, part, best):
            yield f"{names} play the board with {words}."
        else:
            yield f"{names} tie with {words}."
        if kicker := _deciding_kicker(best, list(scores.values())):
            yield f"The {rank_name(kicker)} kicker decides."
    elif part.ranking == "most-pips":
        yield f"{names} wins with {words}." if alone else f"{names} tie with {words}."
    else:
        what = "badugi" if part.ranking in BADUGI_RANKINGS else "low"
        yield f"{names} has the best {what}, with {words}." if alone else f"{names} tie for {what}, with {words}."
    for player in winners:
        hand = _shown_hand(part, scores[player.name])
        if hand.wilds:
            yield f"{player.name} plays {_stand_ins(hand)}."
    if any(each.least != each.most for each in scores.values()) and part.ranking not in SPADE_RANKINGS:
        yield "What is not known could not change the winner."


def _stand_ins(hand: ShownHand) -> str:
    """`2♣ as 10♥`, or `9♣ and 3♠ as sevens`."""
    groups: dict[Card, list[str]] = {}
    for card, other in hand.wilds:
        groups.setdefault(other, []).append("a joker" if card == JOKER else card.face)
    phrases = []
    for other, cards in groups.items():
        if other.suit:
            stand_in = other.face
        elif len(cards) > 1:
            stand_in = rank_name(other.rank, plural=True)
        else:
            stand_in = f"{'an' if other.rank in (8, ACE) else 'a'} {rank_name(other.rank)}"
        phrases.append(f"{listed(cards)} as {stand_in}")
    return ", and ".join(phrases)


def _board_plays(comparison: Comparison, part: Part, best: Score) -> bool:
    if part.use not in ("any", "up-to-two") or len(comparison.board) < 5 or comparison.game.has_wilds:
        return False
    board = comparison._replace(board=()).score(part._replace(use="any"), Player("", comparison.board))
    return board.hand.value == best.hand.value


def _deciding_kicker(best: Score, scores: list[Score]) -> int | None:
    """The rank that parts the winner from the next best hand, if the two have the same name."""
    won = best.hand
    second = max((each.hand for each in scores if each.hand.value < won.value), default=None)
    if second is None or (second.words, second.value[0]) != (won.words, won.value[0]):
        return None
    return next((mine for mine, theirs in zip(won.value, second.value, strict=False) if mine != theirs), None)


_SIDES = {"under": "under", "over": "over", "inside": "between the targets", "outside": "outside the targets"}


def _nearest(comparison: Comparison, part: Part, winners: Sequence[Player], scores: dict[str, Score]) -> Iterator[str]:
    best, target = scores[winners[0].name].least, points(part.target)
    hands, exact = listed([f"{p.name}’s {scores[p.name].hand.words}" for p in winners]), best[1] == 0
    if len(winners) == 1:
        yield f"{hands} hits {target} and takes half." if exact else f"{hands} is nearest {target} and takes half."
    else:
        yield f"{hands} {'each hit' if exact else 'are equally near'} {target} and share that half."
    anyhow = comparison.with_rule("going_over", "allowed")
    beaten = [player for player in comparison.shown if player.name in scores and scores[player.name].least < best]
    if any(scores[player.name].least[:2] == best[:2] for player in beaten):
        yield f"Of hands equally near, the one {_SIDES[comparison.game.house_rules.equal_distance]} wins."
    elif any(not any(scores[p.name].least[:1]) and anyhow.score(part, p).least[1] >= best[1] for p in beaten):
        yield "A hand that is over cannot beat one that is not."
