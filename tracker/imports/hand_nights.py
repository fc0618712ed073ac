"""Which night holds a game's hands, as its ledger and its logs are imported and undone in any order."""

from django.db.models import QuerySet

from tracker.clubs.writes import Actor
from tracker.hands.models import Hand
from tracker.imports.models import Batch, Booking, Tally
from tracker.ledger.services import mark_changed
from tracker.nights.models import Night, State
from tracker.nights.services import closing


def join_logs_to_ledgers(by: Actor, batch: Batch) -> None:
    """Where a game's log was imported earlier without money, move its hands to the ledger's night."""
    waiting = Tally.objects.filter(batch__club=by.club, made=True, nets__isnull=True).exclude(game_id="")
    for tally in waiting.exclude(night__state=State.DISCARDED).select_related("night"):
        booking = Booking.objects.filter(source__batch=batch, game_id=tally.game_id).exclude(night=None).first()
        if booking:
            tally.night.hands.update(night=booking.night)
            closing.discard(by, tally.night, "Joined to its ledger")
            tally.night.tallies.update(night=booking.night, made=False)
            booking.replaced_night = booking.replaced_night or tally.night
            booking.save()


def keep_hands(by: Actor, discarded: QuerySet[Night]) -> None:
    """An undo has discarded these nights. The hands that others brought to each get a night with no money."""
    with_hands = Hand.objects.filter(night__in=discarded).order_by().values("night")
    for night in discarded.filter(pk__in=with_hands):
        home = _night_for_hands(by, night)
        home.state = State.CLOSED
        home.save()
        mark_changed(by, [home.table_id])
        night.hands.exclude(correction=None).update(correction=None, put_right="")  # voided with the night's money
        night.hands.update(night=home)
        night.tallies.update(night=home, nets=None)
        for tally in home.tallies.all():  # undoing any of them leaves the night to the others
            tally.made = home.hands.filter(origin__startswith=tally.batch.tag).exists()
            tally.save()


def _night_for_hands(by: Actor, night: Night) -> Night:
    if not night.table.entries.exists():
        return night
    booking = Booking.objects.filter(night=night).first()
    if booking and booking.replaced_night:
        return booking.replaced_night
    players = by.club.players.filter(pk__in=night.hands.values("players"))
    seated = list(players) or [seat.player for seat in night.seats.all()]
    return closing.book_night_without_money(by, night.date, seated, "Hands of a night whose import was undone")
