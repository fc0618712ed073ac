"""The players whom imports put on a club's lists, and taking them off again."""

from collections.abc import Collection

from django.utils import timezone

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.hands.models import DealtIn
from tracker.imports.models import Answer, ImportedPlayer, Stage
from tracker.ledger.queries import in_force
from tracker.nights.models import State

_COUNTING = (State.OPEN, State.CLOSED)


def put_on_lists(club: Club, player_ids: Collection[int]) -> None:
    """Show those who are hidden or archived, and remember that an import did so."""
    absent = club.players.filter(pk__in=player_ids, archived=True)
    ImportedPlayer.objects.filter(player__in=absent).delete()
    ImportedPlayer.objects.bulk_create(
        ImportedPlayer(club=club, player_id=pk, was_archived=not hidden)
        for pk, hidden in absent.values_list("pk", "hidden")
    )
    absent.update(archived=False, hidden=False)


def take_off_lists(club: Club, player_ids: Collection[int]) -> None:
    """Hide or archive again those whom an import brought, unless something else has come to need them."""
    roster = Roster(club)
    merged_into = {roster[pk].pk for pk in player_ids}
    imported = ImportedPlayer.objects.filter(player__in={*player_ids, *merged_into})
    if not imported.exists():
        return
    unneeded = imported.exclude(player__in=_needed(club, roster))
    Player.objects.filter(pk__in=unneeded.filter(was_archived=True).values("player")).update(archived=True)
    Player.objects.filter(pk__in=unneeded.filter(was_archived=False).values("player")).update(
        archived=True, hidden=True
    )
    unneeded.delete()


def _needed(club: Club, roster: Roster) -> set[int]:
    nights = club.nights.filter(state__in=_COUNTING).order_by()
    dealt_in = DealtIn.objects.filter(hand__night__in=nights, hand__voided_at=None)
    found = {
        *club.seats.filter(night__in=nights).order_by().values_list("player", flat=True).distinct(),
        *club.seats.filter(night__in=nights).order_by().values_list("sponsor", flat=True).distinct(),
        *nights.values_list("box_holder", flat=True).distinct(),
        *dealt_in.values_list("player", flat=True).distinct(),
        *club.memberships.values_list("player", flat=True),
        *club.funds.values_list("holder", flat=True),
        *club.invitations.filter(spent=False, expires_at__gt=timezone.now()).values_list("player", flat=True),
        *in_force(club.entries.filter(table=None)).order_by().values_list("postings__player", flat=True).distinct(),
        *Answer.objects.filter(batch__club=club, batch__stage=Stage.DONE).values_list("player", flat=True),
    }
    needed = {pk for pk in found if pk}
    return needed | {roster[pk].pk for pk in needed}


def forget_nicknames(club: Club, players: Collection[Player]) -> None:
    Answer.objects.filter(batch__club=club, player__in=players).delete()
