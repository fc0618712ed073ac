"""The lines of PokerStars text that only stud and draw games have."""

import re

from games.cards import Card, parse_cards
from games.formats.amounts import from_text
from games.formats.builder import Cards, HistoryBuilder, Seat
from games.play.history import Act
from games.variants.game import Game

_BRING_IN = re.compile(r"(.{1,100}): brings in for [^\d\s(]{0,3} ?(\d(?:[\d,.]{0,30}\d)?)(?: and is all-in)?")
_STUD_STREET = re.compile(r"\*\*\* (?:\d(?:rd|th) STREET|RIVER) \*\*\*(?: \[([^\[\]]*)\])?")
_DEALT = re.compile(r"Dealt to (.{1,100}?) \[([^\[\]]*)\](?: \[([^\[\]]*)\])?")
_DRAW = re.compile(r"(.{1,100}): (?:stands pat(?: on \[[^\[\]]*\])?|discards (\d) cards?(?: \[([^\[\]]*)\])?)")
_SHOW = re.compile(r"(.{1,100}): shows \[([^\[\]]*)\](?: \(.*\))?")
_IN_SUMMARY = re.compile(r"Seat (\d{1,3}): .* (?:showed|mucked) \[([^\[\]]*)\](?: and .*)?")


def bracketed_cards(text: str) -> Cards:
    return parse_cards(text.replace("XX", ""))


class MixedGameLines:
    def __init__(self, builder: HistoryBuilder, game: Game) -> None:
        self.builder, self.is_stud = builder, game.description.has("up")
        self.has_double_bet = False
        self.streets = 0
        self.known: dict[str, list[Card]] = {}  # each player's cards, as far as the record has told them
        self.shown: dict[str, set[Card]] = {}
        self.last_drawn: dict[str, int] = {}

    def read_play_line(self, text: str) -> bool:
        """Return False for a line that any game can have."""
        builder = self.builder
        if (found := _DEALT.fullmatch(text)) and found[1] in builder.seats:
            old, new = bracketed_cards(found[2]), None if found[3] is None else bracketed_cards(found[3])
            (self._stud_deal if self.is_stud else self._draw_deal)(builder.seat(found[1]), old, new)
        elif found := _SHOW.fullmatch(text):
            self._show(builder.seat(found[1]), bracketed_cards(found[2]))
        elif found := _DRAW.fullmatch(text):
            self._draw(builder.seat(found[1]), int(found[2] or 0), bracketed_cards(found[3] or ""))
        elif found := _BRING_IN.fullmatch(text):
            builder.bring_in = from_text(found[2])
            builder.bet_to(Act.BRING_IN, builder.seat(found[1]), builder.bring_in)
        elif self.is_stud and (found := _STUD_STREET.fullmatch(text)):
            self.streets += 1
            builder.new_round()
            if found[1]:  # the deck ran out
                builder.board(0, 0, bracketed_cards(found[1]))
        elif text.startswith("Pair on board"):
            self.has_double_bet = True
        else:
            return False
        return True

    def read_summary_line(self, text: str) -> None:
        """The site mucks only a losing hand, and then lists it for everyone. So it is judged like one that is shown."""
        if found := _IN_SUMMARY.fullmatch(text):
            for seat in self.builder.seats.values():
                if seat.number == int(found[1]):
                    self._show(seat, bracketed_cards(found[2]))

    def _stud_deal(self, seat: Seat, old: Cards, new: Cards | None) -> None:
        cards = old if new is None else new
        unknown = max(3 - len(cards), 0) if self.streets <= 1 else 0  # of an opponent, only the up card is given
        self.known.setdefault(seat.name, []).extend(cards)
        self.builder.act(Act.DEAL, seat, unknown, cards)

    def _draw_deal(self, seat: Seat, old: Cards, new: Cards | None) -> None:
        known = self.known.setdefault(seat.name, [])
        if new is None and seat.name not in self.last_drawn:
            new = old
        elif new is None or len(new) != self.last_drawn.get(seat.name) or set(new) & set(old):
            return  # some files repeat the first deal here
        known += new
        self.builder.act(Act.DEAL, seat, 0, new)

    def _draw(self, seat: Seat, count: int, thrown: Cards) -> None:
        self.builder.new_round()  # a single draw has no heading
        thrown = thrown if len(thrown) == count else ()
        known = self.known.get(seat.name, [])
        self.known[seat.name] = [card for card in known if card not in thrown] if len(thrown) == count else []
        self.last_drawn[seat.name] = count
        self.builder.act(Act.DISCARD, seat, count - len(thrown), thrown)

    def _show(self, seat: Seat, cards: Cards) -> None:
        """A show at the showdown can leave out a card that the record gave earlier."""
        folded = [by for kind, by, _, _ in self.builder.steps if kind is Act.FOLD]
        live = [each for each in self.builder.seats.values() if each.took_part and each not in folded]
        if len(live) > 1 and seat in live:
            cards += tuple(card for card in self.known.get(seat.name, ()) if card not in cards)
        shown = self.shown.setdefault(seat.name, set())
        if not shown.issuperset(cards):
            shown.update(cards)
            self.builder.act(Act.SHOW, seat, 0, cards)
