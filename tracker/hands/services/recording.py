"""Saving a hand (its winners, its showdown or every action), and changing a saved one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils import timezone

from games import Game, HandError, History, Player, Result, Ruling, Showdown
from games.play.replay import replay
from games.showdown.pots import divide
from games.showdown.verdict import only_odd_chips
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.hands.card_input import SuitPicker, Total, TypedCards
from tracker.hands.fingerprints import fingerprint
from tracker.hands.models import MAX_HAND_NOTE, DealtIn, Hand, PutRight
from tracker.hands.records import Record, WinnersOnly
from tracker.hands.services import calling
from tracker.hands.services.corrections import night_of, undo_correction
from tracker.ledger.services import mark_changed
from tracker.nights.models import Night, Seat, State
from tracker.nights.services import dealing
from tracker.nights.services.seating import check_chips


@dataclass(frozen=True)
class ShowdownSeat:
    """One seat's part in a showdown. Amounts are in the night's chip unit."""

    seat: Seat
    cards: TypedCards = ()
    contributed: int | None = None  # None, for an even share of the pot
    folded: bool = False
    paid: int | None = None
    declared: str | None = None
    total: Total | None = None


def seat_field(seat: Seat, column: str) -> str:
    return f"seat{seat.pk}.{column}"


def require_seats(night: Night, seats: Sequence[Seat]) -> None:
    if night.state == State.DISCARDED:
        raise ConflictError("This night is discarded, so nothing was changed.")
    for seat in seats:
        if seat.night_id != night.pk:
            raise RefusedError(f"{seat} has that seat at another night.", "players")


def fill_from_record(hand: Hand, record: Record, ruling: Ruling) -> Hand:
    """Set the record and the columns that are derived from it. Does not save."""
    hand.record, hand.game, hand.verdict = record.as_json(), record.hand.game.key, ruling.verdict
    hand.pot = record.pot(ruling) * 100 // 10**record.digits
    hand.own_game_name = record.hand.game.name if record.hand.game.is_own else ""
    if isinstance(record.hand, History):
        hand.fingerprint = fingerprint(record.hand, hand.number)
    if not hand.origin and not isinstance(record.hand, WinnersOnly) and only_odd_chips(ruling, record.hand.chip):
        hand.put_right = PutRight.ODD_CHIP
    return hand


@writes(Role.SCORER)
def save_hand(by: Actor, night: Night, record: Record, replaces: Hand | None = None) -> Hand:
    """Save a new hand, or replace one and void any correction that was booked for it."""
    if replaces:
        if night_of(replaces) != night:
            raise ConflictError("That hand is of another night.")
        hand = undo_correction(by, replaces, "The hand was changed")
        DealtIn.objects.filter(hand=hand).delete()
    else:
        played_at = record.hand.played_at if isinstance(record.hand, History) else None
        hand = Hand(club=by.club, night=night, logged_by=by.user, played_at=played_at or timezone.now())
        hand.number = str(night.hands.count() + 1)
        if night.every_hand and not isinstance(record.hand, History):
            night.every_hand = False  # a hand without its actions means that not every hand is logged in full
            night.save()
        hand.in_stretch = night.every_hand
        calling.note_game_played(by, night, record.hand.game)
    fill_from_record(hand, record, record.judge(by.club.locale)).save()
    mark_changed(by, [night.table_id])
    DealtIn.objects.bulk_create(DealtIn(hand=hand, player_id=pk) for pk in set(record.player_ids))
    return hand


@writes(Role.SCORER)
def log_winners(
    by: Actor, night: Night, game: Game, winners: Sequence[Seat], pot: int, replaces: Hand | None = None
) -> Hand:
    """Record only who won. The winners share the pot evenly."""
    require_seats(night, winners)
    if not winners or len(set(winners)) < len(winners):
        raise RefusedError("Choose who won.", "winners")
    check_chips(night, pot, "pot")
    if not pot:
        raise RefusedError("The amount must be above zero.", "pot")
    amounts = dict(
        zip((seat.player.name for seat in winners), divide(pot, len(winners), night.smallest_chip), strict=True)
    )
    unit = night.chip_unit
    won = WinnersOnly(game, amounts)
    record = Record(won, [seat.player_id for seat in winners], unit.currency, unit.digits)
    hand = save_hand(by, night, record, replaces)
    if night.is_open and night.dealer_id and not replaces:
        dealing.pass_deal(by, night)
    return hand


def build_showdown(
    night: Night, game: Game, boards: Sequence[TypedCards], parts: Sequence[ShowdownSeat], pot: int | None = None
) -> Record:
    """Saves nothing. `parts` go from the dealer's left. If anyone's `paid` is given, the others were paid nothing."""
    require_seats(night, [part.seat for part in parts])
    for part in parts:
        check_chips(night, part.contributed or 0, seat_field(part.seat, "contributed"))
    game, contributions = game, _contributions(night, parts, pot)
    picker = SuitPicker(card for cards in (*boards, *(part.cards for part in parts)) for card in cards)
    try:
        board, *more = [picker.cards(cards, None, suits_matter=True) for cards in boards or [()]]
        suits_matter = any(map(game.suits_matter, (board, *more)))
        players = tuple(
            Player(
                name := part.seat.player.name, picker.cards(part.cards, name, suits_matter), put_in, part.folded
            )._replace(dead=dead, declared=part.declared, total=part.total)
            for part, (put_in, dead) in zip(parts, contributions, strict=True)
        )
        paid = {part.seat.player.name: part.paid for part in parts if part.paid is not None}
        showdown = Showdown(game, players, board, night.smallest_chip, paid or None, tuple(more))
        unit, ids = night.chip_unit, [part.seat.player_id for part in parts]
        record = Record(showdown, ids, unit.currency, unit.digits, picker.suitless, pot is not None)
        if error := record.judge(unit.locale).error:
            raise error
    except HandError as error:
        seat = next((part.seat for part in parts if part.seat.player.name == error.player), None)
        raise RefusedError(str(error), seat_field(seat, error.field or "") if seat else error.field) from None
    unshown = tuple(player._replace(cards=(), total=None) if player.folded else player for player in players)
    return replace(record, hand=replace(showdown, players=unshown))


def _contributions(night: Night, parts: Sequence[ShowdownSeat], pot: int | None) -> list[tuple[int, int]]:
    """For each seat, its contribution and how much of that is dead money."""
    sharing = [part for part in parts if part.contributed is None]
    if pot is None:
        for part in sharing:
            raise RefusedError("Say how much, or give the size of the pot.", seat_field(part.seat, "contributed"))
        return [(part.contributed or 0, 0) for part in parts]
    check_chips(night, pot, "pot")
    if len(sharing) < len(parts) or len(parts) < 2:
        raise RefusedError(
            "The pot’s size is for when two or more all put in the same. Give it, or the amounts.", "pot"
        )
    each = divide(pot, len(parts), night.smallest_chip)[-1]
    rest = pot - each * len(parts)  # the remainder counts as dead money from players who folded
    return [(each + rest, rest), *[(each, 0)] * (len(parts) - 1)]


@writes(Role.SCORER)
def log_showdown(
    by: Actor,
    night: Night,
    game: Game,
    boards: Sequence[TypedCards],
    parts: Sequence[ShowdownSeat],
    pot: int | None = None,
    dealer: Seat | None = None,
    replaces: Hand | None = None,
) -> Hand:
    hand = save_hand(by, night, build_showdown(night, game, boards, parts, pot), replaces)
    if night.is_open and (dealer or night.dealer_id) and not replaces:
        dealing.pass_deal(by, night, dealer)
    return hand


def with_paid(record: Record, paid: Mapping[int, int], locale: str) -> Record:
    """`paid` is by player id."""
    hand = record.hand
    if paid.keys() - set(record.player_ids):
        raise RefusedError("Someone who is not in the hand is given as paid.", "paid")
    if isinstance(hand, WinnersOnly):
        raise ConflictError("Only who won was recorded, so there is nothing to check the payout against.")
    amounts = [paid.get(pk, 0) for pk in record.player_ids]
    try:
        if isinstance(hand, Showdown):
            record = replace(record, hand=replace(hand, paid=dict(zip(record.names, amounts, strict=True))))
        else:
            nets = tuple(got - put_in for got, put_in in zip(amounts, replay(hand).put_in(), strict=True))
            record = replace(record, hand=hand._replace(result=Result("net", nets)))
        if error := record.judge(locale).error:
            raise error
    except HandError as error:
        raise RefusedError(str(error), "paid") from None
    return record


@writes(Role.SCORER)
def note_paid(by: Actor, hand: Hand, paid: Mapping[int, int]) -> Hand:
    """Record what each player was paid at the table, which decides the hand's verdict."""
    before = Record.from_json(hand.record)
    after = with_paid(before, paid, by.club.locale)
    return hand if after == before else save_hand(by, night_of(hand), after, hand)


@writes(Role.SCORER)
def annotate(by: Actor, hand: Hand, note: str | None = None, starred: bool | None = None) -> Hand:
    if note and len(note) > MAX_HAND_NOTE:
        raise RefusedError(f"A note can have at most {MAX_HAND_NOTE:,} characters.", "note")
    hand.note, hand.starred = hand.note if note is None else note, hand.starred if starred is None else starred
    hand.save()
    return hand


@writes(Role.SCORER)
def share(by: Actor, hand: Hand, shared: bool) -> Hand:
    hand.set_shared(shared)
    return hand


@writes(Role.SCORER)
def void(by: Actor, hand: Hand) -> None:
    undo_correction(by, hand, "The hand was removed")
    mark_changed(by, [night_of(hand).table_id])
    hand.voided_at = timezone.now()
    hand.save()
