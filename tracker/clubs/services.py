"""Writes to a club's settings, members and players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import timedelta
from functools import cache
from typing import Any, Self
from zoneinfo import available_timezones

from babel import localedata, numbers
from django.db import transaction
from django.utils import timezone

from games import HandError, Splits, SplitsRules
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Alias, Club, Invitation, Membership, Player, Role, User
from tracker.clubs.names import name_key
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MOST_BUY_INS, check_amount, check_room, checked_name
from tracker.clubs.writes import Actor, IdempotencyKey, run_once, writes
from tracker.money.amounts import MAX_DIGITS, Unit
from tracker.money.currencies import standard_digits

INVITATION_LIFE = timedelta(days=14)
MAX_HOUSE_NOTES = 5000
MAX_COLOURS = 8
MAX_CLUBS = 100  # for one account
MAX_MEMBERS = 500
MAX_INVITATIONS = 200  # that are open
MAX_PLAYERS = 5000
MAX_ALIASES = 5000

time_zones = cache(available_timezones)

# Apps add functions that are called, under the club's lock, when a role changes or a player gains or loses an account.
AFTER_ACCESS_CHANGE: list[Callable[[Club], None]] = []


def _access_changed(club: Club) -> None:
    for hook in AFTER_ACCESS_CHANGE:
        hook(club)


@dataclass(frozen=True)
class Settings:
    name: str
    buy_in: int
    time_zone: str = "UTC"
    locale: str = "en_US"
    rate_chips: int | None = None
    rate_money: int | None = None
    smallest_chip: int = 1

    @classmethod
    def of(cls, club: Club) -> Self:
        return cls(**{field.name: getattr(club, field.name) for field in fields(cls)})


def checked_unit(currency: str, locale: str, digits: int | None = None) -> Unit:
    """Give `digits` for money that is already stored. Without it, the unit has the currency's standard decimals."""
    if not numbers.is_currency(currency):
        raise RefusedError(f"“{currency}” is not a currency code, such as USD or EUR.", "currency")
    if locale not in localedata.locale_identifiers():
        raise RefusedError(f"“{locale}” is not a locale, such as en_US or de_DE.", "locale")
    if digits is None:
        return Unit.standard(currency, locale)
    if not 0 <= digits <= MAX_DIGITS:
        raise RefusedError(f"A currency has from 0 to {MAX_DIGITS} decimals.", "digits")
    return Unit(currency, locale, digits)


def _save_settings(club: Club, settings: Settings) -> Club:
    unit = checked_unit(club.currency, settings.locale, club.digits)
    if settings.time_zone not in time_zones():
        raise RefusedError(f"“{settings.time_zone}” is not a time zone, such as Europe/Paris.", "time_zone")
    check_amount(settings.buy_in, unit, "buy_in")
    if settings.rate_chips is not None or settings.rate_money is not None:
        for field, amount in (("rate_chips", settings.rate_chips), ("rate_money", settings.rate_money)):
            if not amount:
                raise RefusedError("A chip rate needs a number of chips and what they cost, both above zero.", field)
            check_amount(amount, unit, field)
    if bool(settings.rate_chips) != bool(club.rate_chips):
        club.chip_set = []  # its values would change between chips and money
    for field, value in (asdict(settings) | {"name": checked_name(settings.name)}).items():
        setattr(club, field, value)
    check_amount(club.smallest_chip, club.chip_unit, "smallest_chip")
    if club.worth(club.smallest_chip) > club.buy_in:
        raise RefusedError("The smallest chip cannot be worth more than the buy-in.", "smallest_chip")
    club.save()
    return club


@transaction.atomic
def create_club(owner: User | None, currency: str, settings: Settings, key: IdempotencyKey | None = None) -> Club:
    def act() -> Club:
        club = Club(currency=currency, digits=standard_digits(currency), house_rules=asdict(SplitsRules()))
        _save_settings(club, settings)
        if owner:
            add_member(club, owner, Role.OWNER)
        return club

    if owner:  # lock the user, since there is no club to lock yet
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    return run_once(owner, key, act)


@writes(Role.OWNER)
def change_settings(by: Actor, settings: Settings) -> Club:
    return _save_settings(by.club, settings)


@writes(Role.OWNER)
def change_house_rules(by: Actor, rules: Mapping[str, Any], notes: str) -> Club:
    try:
        game = Splits.from_options({"rules": rules})
    except HandError as error:
        raise RefusedError(str(error), "rules") from None
    if len(notes) > MAX_HOUSE_NOTES:
        raise RefusedError(f"The notes can have at most {MAX_HOUSE_NOTES:,} characters.", "notes")
    by.club.house_rules, by.club.house_notes = asdict(game.rules), notes
    by.club.save()
    return by.club


@writes(Role.OWNER)
def change_chip_set(by: Actor, chips: Sequence[tuple[str, int]]) -> Club:
    """Each colour with its value: in chips if the club has a rate, or else in money."""
    club = by.club
    if len(chips) > MAX_COLOURS:
        raise RefusedError(f"A set has at most {MAX_COLOURS} colours.", "chips")
    if len({name_key(colour) for colour, _ in chips}) < len(chips):
        raise RefusedError("A colour is given twice.", "chips")
    for _, value in chips:
        check_amount(value, club.chip_unit, "chips", most=int(MOST_BUY_INS * club.buy_in / club.worth(1)))
    club.chip_set = [[checked_name(colour, "chips"), value] for colour, value in sorted(chips, key=lambda c: c[1])]
    club.save()
    return club


def check_room_for_a_club(user: User) -> None:
    check_room(user.memberships.all(), MAX_CLUBS, "An account can be in {} clubs. Leave one first.")


def create_player(club: Club, name: str) -> Player:
    if player := club.players.filter(key=name_key(name), hidden=True).first():
        player.name, player.archived, player.hidden = name, False, False
        player.save()
        return player
    check_room(club.players.all(), MAX_PLAYERS, "A club can have {} players, archived ones included.", "name")
    return Player.objects.create(club=club, name=name, key=name_key(name))


def add_member(club: Club, user: User, role: Role, player: Player | None = None) -> Membership:
    """A new member gets a player of their own. One who shares a player's name does not inherit their debts."""
    check_room_for_a_club(user)
    check_room(club.memberships.all(), MAX_MEMBERS, "A club can have {} accounts.")
    if player is None and not Roster(club).named(user.name):
        player = create_player(club, user.name)
    if player:  # a player with an account is a regular
        player.guest, player.archived, player.left_by = False, False, None
        player.save()
    member = Membership.objects.create(club=club, user=user, role=role, player=player)
    _access_changed(club)
    return member


def _check_unclaimed(player: Player | None, member: Membership | None = None) -> None:
    holder = Membership.objects.filter(player=player).first() if player else None
    if holder not in (None, member):
        raise RefusedError(f"{player} already has an account.", "player")


@writes(Role.OWNER)
def invite(by: Actor, role: Role, player: Player | None = None) -> Invitation:
    _check_unclaimed(player)
    waiting = by.club.invitations.filter(spent=False, expires_at__gt=timezone.now())
    check_room(waiting, MAX_INVITATIONS, "A club can have {} open invitations. Revoke one first.")
    expiry = timezone.now() + INVITATION_LIFE
    return Invitation.objects.create(club=by.club, role=role, player=player, expires_at=expiry)


@writes(Role.OWNER)
def revoke(by: Actor, invitation: Invitation) -> None:
    invitation.spent = True
    invitation.save()


def _require_an_owner(club: Club) -> None:
    if not club.memberships.filter(role=Role.OWNER).exists():
        raise ConflictError("A club needs an owner. Make someone else one first.", "role")


def _revoke_invitations_seen_by(member: Membership) -> None:
    """For a departing owner, who has seen every open invitation and could use one to come back."""
    if member.role == Role.OWNER:
        member.club.invitations.update(spent=True)


def end_membership(member: Membership) -> None:
    _revoke_invitations_seen_by(member)
    Player.objects.filter(membership=member).update(left_by=member.user)
    member.delete()
    _access_changed(member.club)


@writes(Role.OWNER)
def change_member(by: Actor, member: Membership, role: Role, player: Player | None) -> Membership:
    _check_unclaimed(player, member)
    if role != Role.OWNER:
        _revoke_invitations_seen_by(member)
    member.role, member.player = role, player
    member.save()
    Player.objects.filter(membership=member).update(left_by=None)
    _require_an_owner(by.club)
    _access_changed(by.club)
    return member


@writes(Role.OWNER)
def remove_member(by: Actor, member: Membership) -> None:
    end_membership(member)
    _require_an_owner(by.club)


@writes(Role.SCORER)
def player_named(by: Actor, name: str) -> Player:
    """The player of this name, who is added or brought back if need be."""
    name = checked_name(name)
    player = by.club.players.filter(key=name_key(name), hidden=False).first() or create_player(by.club, name)
    if player.archived:
        player.archived = False
        player.save()
    return player


@writes(Role.SCORER)
def add_player(by: Actor, name: str) -> Player:
    if (player := Roster(by.club).named(name)) and not player.archived:
        raise RefusedError(f"There is already a player called {player}.", "name")
    return player_named(by, name)


@writes(Role.SCORER)
def add_players(by: Actor, names: Sequence[str]) -> None:
    for name in names:
        add_player(by, name)


@writes(Role.SCORER)
def rename(by: Actor, player: Player, name: str) -> Player:
    if (other := Roster(by.club).named(name)) not in (None, player):
        raise RefusedError(f"There is already a player called {other}. If they are one person, merge them.", "name")
    for hidden in by.club.players.filter(key=name_key(name), hidden=True):  # free the name
        hidden.name = f"Removed player {hidden.pk}"
        hidden.key = name_key(hidden.name)
        hidden.save()
    player.name, player.key = checked_name(name), name_key(name)
    player.save()
    return player


@writes(Role.SCORER)
def archive(by: Actor, player: Player) -> Player:
    """Take a player off the lists. Their entries, and any debt, stay."""
    player.archived = True
    player.save()
    return player


@writes(Role.SCORER)
def change_player(
    by: Actor,
    player: Player,
    name: str | None = None,
    archived: bool | None = None,
    guest: bool | None = None,
    ranked: bool | None = None,
) -> Player:
    """Whatever is not given stays as it is."""
    if name is not None:
        rename(by, player, name)
    for field, value in {"archived": archived, "guest": guest, "ranked": ranked}.items():
        if value is not None:
            setattr(player, field, value)
    player.hidden = player.hidden and player.archived
    player.save()
    return player


@writes(Role.SCORER)
def add_alias(by: Actor, player: Player, name: str) -> Alias:
    name, roster = checked_name(name), Roster(by.club)
    key = name_key(name)
    if alias := next((alias for alias in roster.other_names if alias.key == key), None):
        raise RefusedError(f"{name} is already an alias of {roster[alias.player_id]}.", "name")
    if other := roster.named(name):
        raise RefusedError(f"There is already a player called {other}. If they are one person, merge them.", "name")
    if len(roster.other_names) >= MAX_ALIASES:
        raise RefusedError(f"A club can have at most {MAX_ALIASES:,} aliases. Remove one first.", "name")
    return Alias.objects.create(club=by.club, player=player, name=name, key=key)


@writes(Role.SCORER)
def remove_alias(by: Actor, alias: Alias) -> None:
    """Nights that were imported under it stay as they are."""
    by.club.aliases.filter(key=alias.key).delete()


@writes(Role.OWNER)
def merge(by: Actor, player: Player, into: Player) -> Player:
    roster = Roster(by.club)
    if player.merged_into_id:
        raise ConflictError(f"{player} is already merged into {roster[player.pk]}.", "player")
    if roster[into.pk] == player:
        raise RefusedError("Choose two different players.", "into")
    player.merged_into = roster[into.pk]
    player.save()
    _access_changed(by.club)
    return player


@writes(Role.OWNER)
def unmerge(by: Actor, player: Player) -> Player:
    if not player.merged_into_id:
        raise ConflictError(f"{player} is not merged into anyone.")
    player.merged_into = None
    player.save()
    return player
