from collections.abc import Mapping, Sequence

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.validation import check_room, checked_name
from tracker.clubs.writes import Actor, writes
from tracker.ledger.models import Table
from tracker.money.pay_links import PROVIDERS, HandleError
from tracker.settleup.models import ROUNDINGS, Bond, Handle, Options, Pair
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.services.plans import check_all_next_time

MAX_PAIRS = 200


@writes(Role.OWNER)
def change_options(by: Actor, nightly: bool, banker: Player | None, round_to: int, pay_links: bool) -> Options:
    """Nights that already have debts stay on the running tab. Going back to one tab puts every night on it."""
    if round_to not in dict(ROUNDINGS):
        raise RefusedError("Payments can be rounded to 1 or 5, or with 0 not at all.", "round_to")
    if nightly != by.club.settles_nightly:
        tables = Table.objects.filter(club=by.club)
        begun = by.club.entries.exclude(towards=None).values("towards")
        (tables.exclude(pk__in=begun) if nightly else tables).update(apart=nightly)
        by.club.settles_nightly = nightly
        by.club.save()
        check_all_next_time(by.club)  # debts have moved between tabs
    chosen = {"banker": banker, "round_to": round_to, "pay_links": pay_links}
    return Options.objects.update_or_create(club=by.club, defaults=chosen)[0]


@writes(Role.OWNER)
def add_pair(by: Actor, first: Player, second: Player, bond: Bond) -> Pair:
    roster = Roster(by.club)
    both = {roster[first.pk], roster[second.pk]}
    if len(both) == 1:
        raise RefusedError("Choose two different players.", "second")
    for pair in by.club.pairs.all():
        if {roster[pair.first_id], roster[pair.second_id]} == both:
            raise RefusedError(f"{pair} already. Remove that first.", "second")
    check_room(by.club.pairs.all(), MAX_PAIRS, "A club can have {} pairs. Remove one first.")
    return Pair.objects.create(club=by.club, first=first, second=second, bond=bond)


@writes(Role.OWNER)
def remove_pair(by: Actor, pair: Pair) -> None:
    pair.delete()


@writes(Role.MEMBER)
def change_handles(by: Actor, player: Player, handles: Mapping[str, str], holder: str = "") -> Player:
    """`handles` is keyed by provider. A blank handle is removed, and one that is not given stays."""
    PaymentPermissions(by).require_self(player.pk)
    if any(handles.values()) and not Options.of(by.club).pay_links:
        raise ConflictError("Pay links are off. An owner can turn them on.")
    for key, text in handles.items():
        provider = PROVIDERS[key]
        stored = player.handles.filter(provider=key)
        if not text.strip():
            stored.delete()
            continue
        if not provider.takes(by.club.currency):
            raise RefusedError(f"{provider.name} does not take {by.club.currency}.", key)
        try:
            handle = provider.tidy(text)
        except HandleError as error:
            raise RefusedError(str(error), key) from None
        if not provider.reaches(handle) and not stored.filter(handle=handle).exists():
            raise RefusedError(f"That IBAN is from {handle[:2]}, which is outside SEPA, so no code can pay it.", key)
        name = "" if provider.link else checked_name(holder, "holder")
        Handle.objects.update_or_create(
            club=by.club, player=player, provider=key, defaults={"handle": handle, "holder": name}
        )
    return player


def forget_handles(club: Club, players: Sequence[Player]) -> None:
    club.handles.filter(player__in=players).delete()
