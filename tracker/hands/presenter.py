"""A stored hand as one viewer may see it, under the names that its players have today."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from games import Card, Game, HandError, History, Ruling, Showdown, wild_words
from games.play.replay import replay
from games.variants.splits import points
from tracker.clubs.roster import Roster
from tracker.hands.faces import CardFace, card_faces
from tracker.hands.models import Hand
from tracker.hands.records import Record, WinnersOnly
from tracker.hands.visibility import visible_record
from tracker.money.amounts import Unit


def with_current_names(record: Record, roster: Roster) -> Record:
    names = [roster[player_id].name for player_id in record.player_ids]
    if len(set(names)) < len(names):  # two who played against each other have been merged
        names = [roster.everyone[player_id].name for player_id in record.player_ids]
    return record if len(set(names)) < len(names) else with_names(record, names)


def with_names(record: Record, names: list[str]) -> Record:
    hand, new_names = record.hand, dict(zip(record.names, names, strict=True))
    if isinstance(hand, History):
        return replace(record, hand=hand._replace(names=tuple(names)))
    if isinstance(hand, WinnersOnly):
        amounts = {new_names[name]: amount for name, amount in hand.amounts.items()}
        return replace(record, hand=WinnersOnly(hand.game.renamed(new_names), amounts))
    players = tuple(player._replace(name=new_names[player.name]) for player in hand.players)
    paid = None if hand.paid is None else {new_names[name]: amount for name, amount in hand.paid.items()}
    return replace(record, hand=replace(hand, game=hand.game.renamed(new_names), players=players, paid=paid))


@dataclass(frozen=True)
class HandView:
    hand: Hand
    record: Record  # with no card that the viewer may not see
    ruling: Ruling
    unit: Unit

    @property
    def game(self) -> Game:
        return self.record.hand.game

    @property
    def pot(self) -> int:
        return self.record.pot(self.ruling) or self.record.put_in

    @property
    def wild(self) -> str:
        return wild_words(self.game)

    @property
    def carried(self) -> int:
        return self.ruling.outcome.carried if self.ruling.outcome else 0

    @property
    def returned(self) -> list[tuple[str, int]]:
        return list(self.ruling.outcome.returned.items()) if self.ruling.outcome else []

    @property
    def left_in_middle(self) -> int:
        return self.record.left_in_middle(self.ruling)

    @property
    def winners(self) -> list[str]:
        if isinstance(self.record.hand, WinnersOnly):
            return self.record.names
        if self.ruling.outcome is None:
            return [seat["name"] for seat in self.seats if seat["paid"]]
        return list(dict.fromkeys(name for pot in self.pots for award in pot["awards"] for name in award["shares"]))

    def without_picked_suits(self, words: str) -> str:
        """Remove the suits that were picked for cards typed without one."""
        for card in self.record.suitless:
            words = words.replace(card.face, card.face[:-1])
        return words

    @property
    def reason(self) -> str | None:
        return self.ruling.reason and self.without_picked_suits(self.ruling.reason)

    @cached_property
    def pots(self) -> list[dict[str, Any]]:
        return [
            pot._asdict()
            | {
                "awards": [
                    {
                        "part": a.part,
                        "shares": a.shares,
                        "why": self.without_picked_suits(a.why),
                        "carried": a.carried,
                        "rules": a.rules,
                    }
                    for a in pot.awards
                ]
            }
            for pot in (self.ruling.outcome.pots if self.ruling.outcome else ())
        ]

    @cached_property
    def _final_state(self) -> tuple[Sequence[Sequence[Card]], list[tuple[Sequence[Card], int | None, bool]]]:
        """The boards; and each seat's cards, what it put in, and whether it folded."""
        hand = self.record.hand
        if isinstance(hand, Showdown):
            seats = [(p.cards, None if self.record.pot_only else p.contributed, p.folded) for p in hand.players]
            return (hand.board, *hand.more_boards), list(seats)
        if isinstance(hand, History):
            try:
                table = replay(hand)
            except HandError:
                pass
            else:
                put_in = enumerate(table.put_in())
                return table.boards, [(table.known.get(seat, ()), n, seat not in table.live) for seat, n in put_in]
        return (), [((), None, False)] * len(self.record.names)

    @property
    def boards(self) -> list[list[CardFace]]:
        return [card_faces(board, game=self.game) for board in self._final_state[0] if board]

    @cached_property
    def seats(self) -> list[dict[str, Any]]:
        hand, ruling = self.record.hand, self.ruling
        due = hand.amounts if isinstance(hand, WinnersOnly) else ruling.outcome.payouts if ruling.outcome else {}
        checked = ruling.verdict in ("verified", "mispaid")
        totals = {p.name: p.total for p in hand.players if p.total} if isinstance(hand, Showdown) else {}
        declared = {p.name: p.declared for p in hand.players} if isinstance(hand, Showdown) else {}
        noted = (hand.paid if isinstance(hand, Showdown) else None) or {}
        return [
            {
                "player": player_id,
                "name": name,
                "cards": card_faces(cards, self.record.suitless, self.game),
                "total": total_in_words(*totals[name]) if name in totals else None,
                "contributed": put_in,
                "folded": folded,
                "payout": due.get(name),
                "paid": due[name] - ruling.owed.get(name, 0) if checked and name in due else noted.get(name),
                "declared": declared.get(name),
                "matches": ruling.outcome.matches.get(name, 0) if ruling.outcome else 0,
            }
            for player_id, name, (cards, put_in, folded) in zip(
                self.record.player_ids, self.record.names, self._final_state[1], strict=True
            )
        ]


def total_in_words(halves: int, aces: int) -> str:
    if aces > 1:
        return f"{points(halves)} with {aces} aces"
    return f"{points(halves)} with 1 ace" if aces else points(halves)


def present_hand(hand: Hand, roster: Roster, locale: str, viewer: int | None = None) -> HandView:
    """`viewer` is a player's id. Hole cards that were never shown are left out, except the viewer's own."""
    record = with_current_names(Record.from_json(hand.record), roster)
    ruling = record.judge(locale)
    record = visible_record(record, roster, viewer)
    about_cards = ruling.error is not None and ruling.error.field in ("cards", "board")
    if isinstance(record.hand, History) and about_cards and ruling.verdict == "invalid":
        seen = record.judge(locale)  # the full record's reason might name a card that was never shown
        ruling.reason = seen.reason if seen.verdict == "invalid" else "A card that was not shown is in two places."
    return HandView(hand, record, ruling, record.unit(locale))
