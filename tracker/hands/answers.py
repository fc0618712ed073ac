"""What the Who wins? screen is told: how to ask for a game's cards, and who leads as they are tapped."""

from typing import Any

from games import Game, Player, describe_hands, questions, wild_words
from tracker.clubs.errors import RefusedError
from tracker.clubs.roster import Roster
from tracker.hands.faces import always_wild
from tracker.hands.forms.entry import HandEntry
from tracker.hands.models import Hand
from tracker.hands.presenter import HandView, with_current_names
from tracker.hands.records import Record
from tracker.hands.verdicts import pots_of, short_words, summary


def game_setup(game: Game) -> dict[str, Any]:
    asks = questions(game)
    return {
        "game": game.as_json(),
        "title": game.title,
        "wildWords": wild_words(game),
        "wild": always_wild(game),
        "shortDeck": game.description.short_deck,
        "commonCard": game.has_common_card,
        "mayBuyUp": any(step.may_buy_up for step in game.steps),
        "asks": asks._asdict() | {"boards": [slot._asdict() for slot in asks.boards]},
    }


def view_of(record: Record, roster: Roster, locale: str) -> HandView:
    """A hand that is not saved."""
    if all(pk in roster.everyone for pk in record.player_ids):
        record = with_current_names(record, roster)
    return HandView(Hand(), record, record.judge(locale), record.unit(locale))


def whole_hands(entry: HandEntry) -> list[int]:
    """The ids of those whose cards are all tapped."""
    least = entry.asks.least_cards - (len(entry.boards[0]) if entry.game.has_common_card else 0)
    return [pk for pk, holder in entry.holders.items() if len(holder["cards"]) >= least or holder["total"]]


def leader_so_far(entry: HandEntry, roster: Roster) -> HandView | None:
    """Among the hands that are whole, while others are still being tapped."""
    whole = whole_hands(entry)
    if not 2 <= len(whole) < len(entry.holders):
        return None
    try:
        view = view_of(entry.record(only=whole), roster, entry.night.club.locale)
    except RefusedError:
        return None
    return view if view.ruling.outcome else None


def _parts_won(leader: HandView | None) -> dict[int, set[str]]:
    """By player id, for those who win anything."""
    won: dict[int, set[str]] = {}
    for pot in pots_of(leader) if leader else ():
        for line in pot.lines:
            if line.player_id:
                won.setdefault(line.player_id, set()).add(line.part)
    return won


def hand_notes(entry: HandEntry, leader: HandView | None) -> dict[int, dict[str, Any]]:
    """By player id: what each whole hand makes, the half that it wins first, and whether it wins anything."""
    notes, whole, won = {}, whole_hands(entry), _parts_won(leader)
    for seat in entry.seats:
        if seat.player_id in whole:
            part, its_parts = entry.shown(seat), won.get(seat.player_id, set())
            player = Player("", tuple(part.cards), total=part.total, down=tuple(part.down))
            hands = describe_hands(entry.game, player, entry.boards[0], entry.facts)
            in_order = [hands[name] for name in sorted(hands, key=lambda name: name not in its_parts)]
            words = " / ".join(
                dict.fromkeys(short_words(hand.words) for hand in in_order if hand.certain and hand.cards)
            )
            notes[seat.player_id] = {"words": words[:1].upper() + words[1:], "leads": seat.player_id in won}
    return notes


def answer_line(view: HandView, leader: HandView | None) -> str:
    if view.ruling.error is None:
        return summary(view)
    return f"So far: {summary(leader)}" if leader else ""
