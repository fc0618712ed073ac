"""Who bears how much of a shared cost."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.ledger.models import Account, Entry
from tracker.money.sharing import share


def shares_of(cost: Entry, roster: Roster) -> dict[Player, int]:
    parts = sorted(cost.postings.all(), key=lambda posting: posting.pk)
    return roster.add_up(
        (p.player_id, -p.amount) for p in parts if p.account == Account.SHARED and p.amount < 0 and p.player_id
    )


def even_shares(amount: int, among: Sequence[Player], payer: Player) -> dict[Player, int]:
    """Odd cents go to the payer first, and then in the order given."""
    return share(amount, dict.fromkeys(sorted(among, key=lambda each: each != payer), 1))


def set_amounts_in(shares: Mapping[Player, int], payer: Player) -> dict[Player, int]:
    """The ledger holds only the final shares. For a form, this finds those that an even split does not explain."""
    usual = Counter(shares.values()).most_common(1)[0][0]
    even = {player: part for player, part in shares.items() if abs(part - usual) <= 1}
    if even_shares(sum(even.values()), list(even), payer) != even:
        return dict(shares)
    return {player: part for player, part in shares.items() if player not in even}
