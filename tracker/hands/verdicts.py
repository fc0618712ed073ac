"""A hand's result in the table's words: its headline, and for each part of each pot who won it with which cards."""

from dataclasses import dataclass
from typing import Any

from games import Card, ShownHand
from games.cards import JOKER, rank_face
from games.showdown.payout import Award, DividedPot
from games.variants.game import listed
from tracker.hands.faces import CardFace, hand_faces, mark_played
from tracker.hands.presenter import HandView

_SHORT_NAMES = ("royal flush", "straight flush", "full house", "flush", "straight", "two pair")


@dataclass(frozen=True)
class Line:
    """One winner of one part of a pot, or a part that carries."""

    number: int
    part: str  # blank if the pot is not split
    name: str  # blank if it carries
    player_id: int | None
    amount: int
    headline: str
    words: str  # the hand
    why: str
    played: list[CardFace]
    boards: list[list[CardFace]]
    cards: list[CardFace]

    @property
    def hand_with_wilds(self) -> str:
        wilds = [face.card for face in self.played if face.wild]
        if len(wilds) > 1:
            return f"{self.words}, with {len(wilds)} wild cards"
        return f"{self.words}, with {_wild_name(wilds[0])}" if wilds else self.words


@dataclass(frozen=True)
class PotLines:
    name: str
    amount: int
    players: str
    lines: list[Line]


def _wild_name(card: Card) -> str:
    return "a joker" if card == JOKER else f"a wild {rank_face(card.rank)}"


def short_words(words: str) -> str:
    """`a full house, kings full of nines` as `full house`, for a narrow place."""
    return next((name for name in _SHORT_NAMES if name in words), words.removeprefix("a ").partition(",")[0])


def _part_name(award: Award) -> str:
    return "" if award.part in ("pot", "turns") else award.part


def _headline(award: Award, pot: DividedPot) -> str:
    what = f"the {_part_name(award) or pot.name.lower()}"
    names = list(award.shares)
    if not names:
        return "The rest carries" if award.part == "over the cap" else f"{what.capitalize()} carries"
    if award.part == "turns":
        return f"{names[0]} wins from the pot"
    return f"{names[0]} wins {what}" if len(names) == 1 else f"{listed(names)} split {what}"


def _line(view: HandView, number: int, award: Award, name: str, headline: str) -> Line:
    seat: dict[str, Any] = next((seat for seat in view.seats if seat["name"] == name), {"player": None, "cards": []})
    boards = view.boards if award.board is None else view.boards[award.board : award.board + 1]
    hand = award.hands.get(name) or ShownHand("", (), ())
    played = hand_faces(hand, view.record.suitless)
    cards, *boards = mark_played([seat["cards"], *boards], played)
    if sum(face.plays for row in (cards, *boards) for face in row) < len(played):
        played = []  # the ruling knows cards that this viewer may not see
    return Line(
        number=number,
        part=_part_name(award),
        name=name,
        player_id=seat["player"],
        amount=award.shares.get(name, award.carried),
        headline=headline,
        words=view.without_picked_suits(hand.words),
        why=view.without_picked_suits(award.why),
        played=played,
        boards=boards,
        cards=cards,
    )


def pots_of(view: HandView) -> list[PotLines]:
    pots, number = [], 0
    for pot in view.ruling.outcome.pots if view.ruling.outcome else ():
        lines = []
        for award in pot.awards:
            for name in list(award.shares) or [""]:
                number += 1
                lines.append(_line(view, number, award, name, _headline(award, pot)))
        players = listed(pot.players) if len(pot.players) < 4 else f"{len(pot.players)} players"
        pots.append(PotLines(pot.name, pot.amount, players, lines))
    return pots


def summary(view: HandView) -> str:
    """Who wins, in a few words: `Cal wins`, or `Cal high, Ana low`."""
    outcome, winners = view.ruling.outcome, view.winners
    if not winners:
        return "The pot carries"
    if len(winners) == 1:
        return f"{winners[0]} wins"
    awards = [award for award in outcome.pots[0].awards if award.shares] if outcome else []
    if outcome and len(outcome.pots) > 1:
        main = list(dict.fromkeys(name for award in awards for name in award.shares))
        return f"Main pot to {listed(main)}" if main else f"Side pots to {listed(winners)}"
    if len(awards) > 1 and all(map(_part_name, awards)):
        return ", ".join(f"{listed(list(award.shares))} {award.part}" for award in awards)
    return f"{listed(winners)} split it"


@dataclass(frozen=True)
class ListRow:
    title: str
    detail: str
    cards: list[CardFace]
    flag: str  # what is wrong with it, if anything


def list_row(view: HandView) -> ListRow:
    lines = [line for pot in pots_of(view)[:1] for line in pot.lines if line.name]
    shown = [seat["cards"] for seat in view.seats if seat["cards"] and not seat["folded"]]
    cards = next(filter(None, [*(line.played for line in lines), *view.boards, *shown]), [])
    words = short_words(lines[0].words) if lines else ""
    detail = f"{words[:1].upper()}{words[1:]} · {view.game.title}" if words else view.game.title
    return ListRow(_title(view), detail, cards[:5], _flag(view))


def _title(view: HandView) -> str:
    winners, pot, outcome = view.winners, view.unit.show(view.pot, brief=True), view.ruling.outcome
    if len(winners) > 1:
        return f"{pot} split {len(winners)} ways"
    if winners:
        won = view.pot - (outcome.carried if outcome else 0)
        return f"{winners[0]} wins {view.unit.show(won, brief=True)}"
    return f"{pot} carries" if outcome and outcome.carried else f"Hand {view.hand.number}"


def _flag(view: HandView) -> str:
    ruling = view.ruling
    if ruling.verdict == "invalid":
        return "Breaks the rules"
    if ruling.verdict != "mispaid" or view.hand.put_right:
        return ""
    overpaid = [name for name, owed in ruling.owed.items() if owed < 0]
    return f"Was paid to {listed(overpaid)}" if overpaid else "Mispaid"
