"""The club, the people who logged things in it, and its players."""

import secrets

from tracker.clubs import services
from tracker.clubs.models import (
    Alias,
    ApiToken,
    Club,
    EmailChange,
    Invitation,
    Membership,
    Player,
    Receipt,
    StoredResponse,
    User,
)
from tracker.clubs.names import name_key
from tracker.clubs.validation import checked_name
from tracker.exports.club_file.declarations import Exporting, Importing, Key, RowType, Section, keys
from tracker.exports.club_file.stakes import STAKES_KEYS, check_stakes
from tracker.exports.club_file.validation import checked_lists, require
from tracker.money.currencies import assumed_scale

_ACCOUNTS_STAY = "Accounts belong to the site, and do not move with a club."


def _check_club(club: Club, importing: Importing) -> None:
    check_stakes(club)
    services.checked_unit(club.currency, club.locale, club.digits)
    require(club.time_zone in services.time_zones(), "Its time zone is not known here.")
    club.name = checked_name(club.name)
    club.chip_set = checked_lists(club.chip_set, str, int)


def _require_room(importing: Importing) -> None:
    most = services.MAX_PLAYERS
    require(importing.count(importing.row_type) < most, f"A club has at most {most:,}.")


def _check_person(user: User, importing: Importing) -> None:
    """A person is only a name for the feed: nobody can sign in as it."""
    _require_room(importing)
    user.name, user.username = checked_name(user.name), f"moved-{secrets.token_hex(16)}"
    user.set_unusable_password()


def _check_player(player: Player, importing: Importing) -> None:
    _require_room(importing)
    player.name, player.key = checked_name(player.name), name_key(player.name)


def _check_alias(alias: Alias, importing: Importing) -> None:
    alias.name, alias.key = checked_name(alias.name), name_key(alias.name)
    require(all(isinstance(site_id, str) for site_id in alias.site_ids), "Its ids are not text.")


def _players_in_merge_order(exporting: Exporting) -> list[Player]:
    """Each player comes after the one that it is merged into."""
    players = exporting.roster.everyone

    def depth(player: Player) -> int:
        return 1 + depth(players[player.merged_into_id]) if player.merged_into_id else 0

    return sorted(players.values(), key=lambda player: (depth(player), player.pk))


SECTION = Section(
    rows=[
        RowType(
            "club",
            Club,
            [
                *keys("name currency locale time_zone house_notes chip_set settles_nightly"),
                *STAKES_KEYS,
                Key("digits", since=2, older=lambda row: assumed_scale(row["currency"])["digits"]),
                Key("digits_confirmed", since=2, older=lambda row: assumed_scale(row["currency"])["digits_confirmed"]),
            ],
            left_out={"version": "It counts the writes on one site.", "hidden": "A hidden club is never exported."},
            check=_check_club,
            club_lookup="pk",
        ),
        RowType(
            "person",
            User,
            [*keys("name"), Key("via_link", since=2, older=False)],
            left_out={
                "username password last_login email confirmed_email": _ACCOUNTS_STAY,
                "wants_summaries wants_reminders reset_asked_at reset_due": _ACCOUNTS_STAY,
            },
            check=_check_person,
            club_lookup="",  # the writer exports the users to whom other rows refer
        ),
        RowType(
            "player",
            Player,
            [*keys("name merged_into archived guest ranked"), Key("hidden", since=2, older=False)],
            left_out={"key": "It is derived from the name.", "left_by": _ACCOUNTS_STAY},
            check=_check_player,
            select=_players_in_merge_order,
        ),
        RowType(
            "alias",
            Alias,
            keys("player name site_ids"),
            left_out={"key": "It is derived from the name."},
            check=_check_alias,
        ),
    ],
    left_out={
        ApiToken: _ACCOUNTS_STAY,
        EmailChange: _ACCOUNTS_STAY,
        Membership: _ACCOUNTS_STAY,
        Invitation: "Its link is signed with one site's secret key.",
        Receipt: "It answers a repeated request to one site.",
        StoredResponse: "It answers a repeated request to one site.",
    },
)
