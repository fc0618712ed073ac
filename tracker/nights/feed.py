"""Entries in the table's words."""

from tracker.ledger.models import Entry, Kind, Sharing
from tracker.nights.sheet import NightSheet

UNDOABLE = (Kind.BUY_IN, Kind.CASH_OUT, Kind.BOX_PAYOUT, Kind.BOX_PAY_IN, Kind.HANDED_OVER)


def words(entry: Entry, sheet: NightSheet) -> str:
    night = sheet.night
    name = sheet.roster[entry.player_id].name if entry.player_id else ""
    amount = night.unit.show(abs(entry.amount))
    if entry.voids:
        return f"Undone: {words(entry.voids, sheet)}"
    match entry.kind:
        case Kind.BUY_IN:
            return f"{name} buys in for {amount}{', in cash' if entry.cash else ''}"
        case Kind.CASH_OUT if night.is_tournament:
            return f"{name} is out"
        case Kind.BOUNTY:
            return f"{name} takes a bounty of {amount}"
        case Kind.PRIZE:
            return f"{name} wins {amount}" if entry.amount else f"{name} finishes with no prize"
        case Kind.CASH_OUT:
            chips = f" ({night.chip_unit.show(entry.count)} chips)" if night.rate_chips and entry.count else ""
            if colours := ", ".join(f"{n} {colour.lower()}" for colour, _, n in entry.colours if n):
                chips = f" ({colours})"
            cash = f", and gets {night.unit.show(entry.cash)} from the box" if entry.cash else ""
            return f"{name} cashes out {amount}{chips}{cash}"
        case Kind.BOX_PAYOUT:
            return f"{name} gets {amount} from the box"
        case Kind.BOX_PAY_IN:
            return f"{name} pays {amount} into the box" if entry.amount else f"{name} is square, and has settled"
        case Kind.HANDED_OVER if entry.payee_id:
            return f"{name} pays {sheet.roster[entry.payee_id]} {amount} at the table"
        case Kind.GAP:
            short = entry.amount > 0
            to = _shares(entry, sheet) if entry.sharing else f"{'goes to' if short else 'comes off'} {name}"
            return f"The count is {amount} {'short' if short else 'over'}, which {to}"
        case Kind.ROUNDING:
            return f"The chip rate leaves {amount} over, which is shared out"
        case Kind.CORRECTION:
            return f"A mispaid pot is put right, by {amount}"
        case Kind.STAKES:
            return "The stakes change"
        case _:
            return "The night is closed"


def _shares(entry: Entry, sheet: NightSheet) -> str:
    parts = sheet.roster.add_up((p.player_id, p.amount) for p in entry.postings.order_by("pk") if p.player_id)
    each = ", ".join(f"{player} {sheet.night.unit.show(part, signed=True)}" for player, part in parts.items())
    return f"is shared {Sharing(entry.sharing).label}: {each}"


def feed(sheet: NightSheet) -> list[tuple[Entry, str, bool]]:
    """Newest first: each entry, its words, and whether it can be undone."""
    may_undo = sheet.night.is_open and not sheet.night.is_tournament
    return [
        (entry, words(entry, sheet), may_undo and entry.kind in UNDOABLE and not entry.voided)
        for entry in reversed(sheet.entries)
    ]
