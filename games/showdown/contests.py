"""Who wins each part of one pot on one board: qualifiers, declarations, and parts that nobody wins."""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards import JOKER, UNKNOWN, Card
from games.errors import UndecidedError
from games.showdown.scores import Cards, Score, plain_strength, score
from games.showdown.wilds import NO_FACTS, Facts
from games.variants.blocks import FOLLOW_THE_QUEEN, SPADE_RANKINGS, Part
from games.variants.families import FIRST_RELEASE
from games.variants.game import Game, Player, listed

Players = tuple[Player, ...]


class Note(NamedTuple):
    """Something that happened on the way to a decision. `games.showdown.explain` has the sentence for each kind."""

    kind: str
    players: Players = ()
    part: Part | None = None


class Comparison(NamedTuple):
    """The hands that meet in one pot, on one board."""

    game: Game
    shown: Players
    board: Cards
    facts: Facts = NO_FACTS

    def score(self, part: Part, player: Player) -> Score:
        seen: frozenset[Card] = frozenset()
        if max((*player.cards, *self.board), default=0) > JOKER:
            seen = frozenset([*self.board, *(card for each in self.shown for card in each.cards)])
        return score(self.game, part, player, self.board, self.facts, seen)

    def best(self, part: Part, players: Sequence[Player]) -> Players:
        """Those with the best hand that qualifies. It raises if what is not known could change that."""
        scores = [self.score(part, player) for player in players]
        floor = max((each.least for each in scores), default=())
        running = [(p, each) for p, each in zip(players, scores, strict=True) if each.most and each.most >= floor]
        doubtful = [player for player, each in running if each.least != each.most]
        if doubtful and not (len(running) == 1 and floor):
            raise self._doubt(part, doubtful, players)
        return tuple(player for player, _ in running)

    def _doubt(self, part: Part, doubtful: Sequence[Player], players: Sequence[Player]) -> UndecidedError:
        if part.ranking in SPADE_RANKINGS:
            names = listed([player.name for player in players])
            return UndecidedError(f"Say who of {names} has the best spade in the hole, and which.", field="hole_spades")
        what = part.name if len(self.game.parts) > 1 else "pot"
        player = next((player for player in doubtful if max(player.cards) > JOKER), None)
        if player is None:
            lacking = "a card on the board is not known" if UNKNOWN in self.board else "the board’s suits are not known"
            return UndecidedError(f"The {what} cannot be judged: {lacking}, and could change it.", field="board")
        if UNKNOWN in player.cards:
            message = f"The {what} cannot be judged: {player.name} has an unknown card, which could change it."
        else:
            message = f"The {what} cannot be judged without {player.name}’s suits, which could make a flush."
        return UndecidedError(message, player=player.name, field="cards")

    def with_rule(self, name: str, value: object) -> "Comparison":
        description = self.game.description
        rules = description.rules._replace(**{name: value})  # type: ignore[arg-type]
        return self._replace(game=Game(description._replace(rules=rules)))


class Contest(NamedTuple):
    """Who wins one part of a pot, such as the low half. With no winners, that part carries."""

    part: str
    winners: Players
    notes: tuple[Note, ...] = ()
    shares: tuple[int, ...] = ()  # even, unless given
    judged_by: tuple[Part, ...] = ()  # empty, if no hands decided it
    comparison: Comparison | None = None
    entrants: Players = ()  # those who were left to compete for it, if not everyone who showed

    def why(self) -> str:
        """Put off until it is asked for, since checking a file of hands needs no words."""
        from games.showdown.explain import explain

        return explain(self)


def contests(game: Game, shown: Sequence[Player], board: tuple[Card, ...], facts: Facts = NO_FACTS) -> list[Contest]:
    """The equal parts into which a pot falls. The first of them gets the odd chip."""
    comparison = Comparison(game, tuple(shown), board, facts)
    parts = game.parts
    if not parts:
        return [_named_winners(game, comparison.shown)]
    if len(parts) == 1 and _is_plain_high(comparison):
        values = [plain_strength(parts[0].use, player.cards, board) for player in shown]
        best = max(values)
        winners = tuple([player for player, value in zip(shown, values, strict=True) if value == best])
        return [Contest("pot", winners, (), (), parts, comparison)]
    return decide(comparison)


def _is_plain_high(comparison: Comparison) -> bool:
    game, shown, board, _ = comparison
    part = game.parts[0]
    if game.has_wilds or part.ranking != "high" or part.qualifier != "none" or game.description.pot != "shared":
        return False
    return all(max(player.cards + board) < JOKER for player in shown)


def _named_winners(game: Game, players: Players) -> Contest:
    for shares in map(dict, game.places):
        if winners := tuple(player for player in players if player.name in shares):
            return Contest("pot", winners, (Note("named", winners),), tuple(shares[player.name] for player in winners))
    if not game.places:
        raise UndecidedError("Say who won.", field="winners")
    names = listed([player.name for player in players])
    raise UndecidedError(f"Say who wins the side pot between {names}.", field="winners")


def decide(comparison: Comparison) -> list[Contest]:
    game, shown, _, facts = comparison
    description = game.description
    if FOLLOW_THE_QUEEN in description.wilds and facts.queen == "none" and game.house_rules.no_queen == "redeal":
        return [Contest("pot", (), (Note("redeal"),), comparison=comparison)]
    if description.pot == "scoop":
        first, second = (comparison.best(part, shown) for part in game.parts)
        winners = tuple(player for player in first if player in second)
        return [Contest("pot", winners, () if winners else (Note("no-scoop"),), (), game.parts, comparison)]
    if _declarations_count(comparison):
        return _declared(comparison)
    return _cards_speak(comparison, [])


def _declarations_count(comparison: Comparison) -> bool:
    game, shown = comparison.game, comparison.shown
    if not game.is_declared:
        return False
    silent = [player for player in shown if not player.declared]
    if len(silent) == len(shown) and may_ignore_declaring(game):
        return False
    if silent:
        raise UndecidedError(f"{silent[0].name} has not declared.", player=silent[0].name, field="declared")
    return True


def may_ignore_declaring(game: Game) -> bool:
    """The first release ignored the rule outside Splits, so a showdown with no declarations is still judged."""
    return game.key in FIRST_RELEASE and game.key != "splits" and not game.is_own


def _winners(
    comparison: Comparison, entrants: Sequence[Players], notes: list[Note]
) -> tuple[Comparison, list[Players]]:
    """The best of the entrants for each part. If going over leaves no winner at all, it is allowed after all."""
    pairs = list(zip(comparison.game.parts, entrants, strict=True))
    winners = [comparison.best(part, players) for part, players in pairs]
    game = comparison.game
    if not any(winners) and any(entrants) and game.parts[0].target and game.house_rules.going_over == "loses":
        comparison = comparison.with_rule("going_over", "allowed")
        winners = [comparison.best(part, players) for part, players in pairs]
        if not notes:  # after a failed both, “every hand” would not be true
            notes.append(Note("all-over"))
    return comparison, winners


def _cards_speak(comparison: Comparison, notes: list[Note]) -> list[Contest]:
    entrants = [comparison.shown] * len(comparison.game.parts)
    comparison, winners = _winners(comparison, entrants, notes)
    return _parts_won(comparison, entrants, winners, notes)


def _declared(comparison: Comparison) -> list[Contest]:
    game, shown, notes = comparison.game, comparison.shown, list[Note]()
    rules = game.house_rules
    entrants = [tuple(p for p in shown if p.declared in (part.name, "both")) for part in game.parts]
    comparison, winners = _winners(comparison, entrants, notes)

    def wins_both(player: Player) -> bool:
        return all(player in best if rules.both_ties == "shares" else best == (player,) for best in winners)

    def still_in(part: Part, players: Players) -> Players:
        blocker = comparison.best(part, failed)[:1] if rules.backing_in == "not-allowed" else ()
        rest = [player for player in players if player not in failed]
        return tuple(player for player in rest if not blocker or player in comparison.best(part, [*blocker, player]))

    failed = tuple(player for player in shown if player.declared == "both" and not wins_both(player))
    if failed:
        notes.append(Note("failed-both", failed))
        entrants = [still_in(part, players) for part, players in zip(game.parts, entrants, strict=True)]
        comparison, winners = _winners(comparison, entrants, notes)
    if any(winners):
        return _parts_won(comparison, entrants, winners, notes)
    if rules.all_bust == "cards-speak":
        return _cards_speak(comparison, [Note("all-failed")] if failed == shown else [*notes, Note("bust-cards-speak")])
    sharing = shown if rules.all_bust == "split" else ()
    return [Contest("pot", sharing, (*notes, Note(f"bust-{rules.all_bust}", sharing)), comparison=comparison)]


def _parts_won(
    comparison: Comparison, entrants: Sequence[Players], winners: Sequence[Players], notes: list[Note]
) -> list[Contest]:
    """A part that nobody wins joins the other. If neither is won, the pot carries."""
    game, found = comparison.game, []
    for part, entered, best in zip(game.parts, entrants, winners, strict=True):
        if best:
            found.append(Contest(part.name, best, (), (), (part,), comparison, entered))
        elif any(winners) and part.ranking in SPADE_RANKINGS and game.house_rules.no_spade == "carries":
            found.append(Contest(part.name, (), (Note("half-carries", (), part),), (), (part,), comparison))
        else:
            notes.append(Note("unqualified" if entered else "unentered", (), part))
    if not any(winners):
        return [Contest("pot", (), (*notes, Note("carries")), (), game.parts[:1], comparison)]
    first = found[0]._replace(notes=(*notes, *found[0].notes))
    if len(found) == 1 and first.part == "high" and not first.judged_by[0].target:
        first = first._replace(part="pot")
    return [first, *found[1:]]
