"""What `homegame check` verifies about players' links."""

from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.ledger.models import Kind
from tracker.mylink.access import LinkRules


def club_faults(club: Club) -> Iterator[str]:
    rules = LinkRules(club)
    for link in club.player_links.select_related("player", "user"):
        if link.nonce and not rules.allows(link):
            yield f"{link} is not revoked, though its player has an account or its maker is no scorer."
        if link.user.has_usable_password() or link.user.memberships.exists():
            yield f"{link} acts as a user who can sign in or is a member."
    through_links = club.entries.filter(logged_by__via_link=True)
    payments = [Kind.PAYMENT, Kind.FORGIVEN]
    for entry in through_links.exclude(kind__in=payments).exclude(voids__kind__in=payments):
        yield f"Entry {entry.pk} was logged through a player’s link, and is not about a payment."
