"""A fund's entries in the table's words. Nobody's note is in them, so that a link can show them."""

from tracker.clubs.roster import Roster
from tracker.ledger.funds import parts_of
from tracker.ledger.models import Entry, Kind
from tracker.money.amounts import Unit


def fund_words(entry: Entry, roster: Roster, unit: Unit) -> str:
    fund, amount = entry.fund, unit.show(entry.amount)
    name = roster[entry.player_id].name if entry.player_id else ""
    holder = roster[entry.payee_id].name if entry.payee_id else ""
    match entry.kind:
        case Kind.FUND_DUES:
            return _dues_words(entry, roster, unit)
        case Kind.FUND_CUT:
            return f"{amount} of the entries goes to {fund}"
        case Kind.FUND_CHIPS:
            return f"{amount} in chips goes from the table to {fund}"
        case Kind.FUND_PAYMENT if entry.paid and name != holder:
            return f"{name} hands {holder} {amount} for {fund}"
        case Kind.FUND_PAYMENT:
            return f"{name} pays {amount} into {fund}"
        case Kind.FUND_PAYOUT if entry.paid and name != holder:
            return f"{name} gets {amount} from {fund}, handed over by {holder}"
        case Kind.FUND_PAYOUT:
            return f"{name} gets {amount} from {fund}"
        case Kind.FUND_COST if entry.paid and name != holder:
            return f"{name} gets {amount} from {fund} for a cost, handed over by {holder}"
        case Kind.FUND_COST:
            return f"{name} gets {amount} from {fund} for a cost"
        case Kind.FUND_PRIZES:
            return f"{fund} adds {amount} to the prizes"
        case Kind.FUND_HANDOVER:
            return f"{amount} of {fund} passes from {name} to {holder}"
    return f"{amount} of fund money is kept out of the results"


def _dues_words(entry: Entry, roster: Roster, unit: Unit) -> str:
    parts = parts_of(entry)
    each = unit.show(entry.amount // len(parts))
    if len(parts) == 1:
        return f"{roster[next(iter(parts))]} pays {each} into {entry.fund}"
    return f"{len(parts)} players pay {each} each into {entry.fund}"
