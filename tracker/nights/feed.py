"""Entries in the table's words."""

from collections import defaultdict
from dataclasses import dataclass

from games.variants.game import listed
from tracker.ledger import timeline
from tracker.ledger.details import BOOKED_AT_CLOSING, CHANGEABLE, SIDE_MONEY, Way
from tracker.ledger.funds import LEVIED
from tracker.ledger.models import Entry, Kind, Sharing
from tracker.nights.fund_words import fund_words
from tracker.nights.sheet import NightSheet

# The `note` of these entries is written by the product, and says what happened. Any other is someone's own words.
_DESCRIBED = (Kind.STAKES, Kind.CORRECTION)
_DESCRIBED_IN_TOURNAMENTS = (Kind.BUY_IN, Kind.CASH_OUT, Kind.BOUNTY, Kind.PRIZE)
_BUY_IN = {
    Way.TAB: "{} buys in for {}",
    Way.CASH: "{} buys in for {}, in cash",
    Way.PAID: "{} buys in for {}, paid to {}",
}
_REBUY = {
    Way.TAB: "{} rebuys for {}",
    Way.CASH: "{} rebuys for {}, in cash",
    Way.PAID: "{} rebuys for {}, paid to {}",
}


def words(entry: Entry, sheet: NightSheet) -> str:
    """What happened, with nobody's note in it, so that a link can show it."""
    if entry.voids:
        return f"Undone: {words(entry.voids, sheet)}"
    night = sheet.night
    if entry.fund_id or entry.kind == Kind.FUND_SHARES:
        return fund_words(entry, sheet.roster, night.unit)
    name = sheet.roster[entry.player_id].name if entry.player_id else ""
    other = sheet.roster[entry.payee_id].name if entry.payee_id else ""
    amount, cash = night.unit.show(abs(entry.amount)), night.unit.show(entry.cash)
    match entry.kind:
        case Kind.BUY_IN:
            ways = _REBUY if _is_rebuy(entry, sheet) else _BUY_IN
            return ways[Way.PAID if entry.paid else Way.CASH if entry.cash else Way.TAB].format(name, amount, other)
        case Kind.CHIPS_BOUGHT if entry.paid:
            return f"{name} buys {amount} of {other}’s chips, and pays for them"
        case Kind.CHIPS_BOUGHT:
            return f"{name} buys {amount} of {other}’s chips, on the tab"
        case Kind.CHIPS_OFF if entry.cash:
            return f"{name} takes {amount} off the table, gets {cash} from the box, and plays on"
        case Kind.CHIPS_OFF:
            return f"{name} takes {amount} off the table, and plays on"
        case Kind.LOAN:
            return f"{name} lends {other} {amount}"
        case Kind.SIDE_BET:
            return f"{name} loses a side bet of {amount} to {other}"
        case Kind.CASH_OUT if night.is_tournament:
            return f"{name} is out"
        case Kind.CASH_OUT if entry.cash:
            return f"{name} cashes out {_stack(entry, sheet)}, and gets {cash} from the box"
        case Kind.CASH_OUT:
            return f"{name} cashes out {_stack(entry, sheet)}"
        case Kind.BOUNTY:
            return f"{name} takes a bounty of {amount}"
        case Kind.PRIZE:
            return f"{name} wins {amount}" if entry.amount else f"{name} finishes with no prize"
        case Kind.BOX_PAYOUT:
            return f"{name} gets {amount} from the box"
        case Kind.BOX_PAY_IN:
            return f"{name} pays {amount} into the box" if entry.amount else f"{name} is square, and has settled"
        case Kind.HANDED_OVER:
            return f"{name} pays {other} {amount} at the table"
        case Kind.GAP if entry.sharing:
            side = "short" if entry.amount > 0 else "over"
            return (
                f"The count is {amount} {side}, which is shared {Sharing(entry.sharing).label}: {_shares(entry, sheet)}"
            )
        case Kind.GAP if entry.amount > 0:
            return f"The count is {amount} short, which goes to {name}"
        case Kind.GAP:
            return f"The count is {amount} over, which comes off {name}"
        case Kind.ROUNDING:
            return f"The chip rate leaves {amount} over, which is shared out"
        case Kind.CORRECTION:
            return f"A mispaid pot is put right, by {amount}"
        case Kind.STAKES:
            return "The stakes change"
        case _:
            return "The night is closed"


def _is_rebuy(buy_in: Entry, sheet: NightSheet) -> bool:
    """Whether its player was playing already. A tournament's entry says in its note what was bought."""
    if sheet.night.is_tournament:
        return False

    def is_earlier(entry: Entry) -> bool:
        if entry.first_version_id == buy_in.first_version_id:
            return False
        if entry.at and buy_in.at and entry.at != buy_in.at:
            return entry.at < buy_in.at
        return entry.first_version_id < buy_in.first_version_id

    own = next((row.moves for row in sheet.rows if row.seat.player_id == buy_in.player_id), [])
    return timeline.state_after([move for move in own if is_earlier(move.entry)]) == "playing"


def _stack(cash_out: Entry, sheet: NightSheet) -> str:
    night = sheet.night
    amount = night.unit.show(cash_out.amount)
    if colours := ", ".join(f"{n} {colour.lower()}" for colour, _, n in cash_out.colours if n):
        return f"{amount} ({colours})"
    if night.rate_chips and cash_out.count:
        return f"{amount} ({night.chip_unit.show(cash_out.count)} chips)"
    return amount


def _shares(gap: Entry, sheet: NightSheet) -> str:
    parts = sheet.roster.add_up((p.player_id, p.amount) for p in gap.postings.order_by("pk") if p.player_id)
    return ", ".join(f"{player} {sheet.night.unit.show(part, signed=True)}" for player, part in parts.items() if part)


def action_words(entry: Entry, sheet: NightSheet) -> str:
    """What the whole write that added this entry did, for the line that offers to take it back."""
    written = sheet.written_with(entry) or [entry]
    added = [each for each in written if each.kind in CHANGEABLE]
    removed = [each for each in written if each.voids and each.voids.kind in CHANGEABLE]
    facts = {each.first_version_id for each in added} | {each.voids.first_version_id for each in removed if each.voids}
    if len(facts) > 1:
        if not added:
            return f"{len(facts)} entries are undone"
        if not removed and {(each.kind, each.amount) for each in added} == {(Kind.BUY_IN, entry.amount)}:
            names = listed([sheet.roster[each.player_id].name for each in added if each.player_id])
            return f"{names} buy in for {sheet.night.unit.show(entry.amount)} each"
        return f"{len(facts)} entries are saved"
    if added and removed:
        return f"Corrected: {words(added[-1], sheet)}"
    return words(entry, sheet)


@dataclass(frozen=True)
class FeedItem:
    """One fact of the night, as it stands after any corrections."""

    entry: Entry  # its latest version
    words: str
    detail: str  # more of what happened, such as the new stakes
    note: str  # someone's own words; always blank for a link
    was: str  # its words before the last correction, if they differed
    undone: bool
    can_change: bool
    can_restore: bool


def feed_items(sheet: NightSheet, private: bool) -> list[FeedItem]:
    """Newest first, by when it happened. Only the club's members may be given the `private` notes."""
    versions = defaultdict(list)
    for entry in sheet.entries:
        versions[entry.first_version_id].append(entry)
    items = []
    for entry in reversed(timeline.as_they_happened(sheet.entries)):
        *earlier, latest = versions[entry.first_version_id]
        withdrawn = entry.voided and entry.kind in (Kind.CLOSING, *BOOKED_AT_CLOSING, *LEVIED)
        if entry == latest and not entry.voids and not withdrawn:
            items.append(_item(entry, earlier[-1] if earlier else None, sheet, private))
    return items


def _item(entry: Entry, previous: Entry | None, sheet: NightSheet, private: bool) -> FeedItem:
    in_tournament = sheet.night.is_tournament
    described = entry.kind in _DESCRIBED or (in_tournament and entry.kind in _DESCRIBED_IN_TOURNAMENTS)
    detail = entry.note if described else ""
    changeable = entry.kind in (SIDE_MONEY if in_tournament else CHANGEABLE)
    said, was = words(entry, sheet), words(previous, sheet) if previous else ""
    return FeedItem(
        entry,
        said,
        detail,
        note=entry.latest_note if private and entry.latest_note != detail else "",
        was="" if was == said or entry.kind in LEVIED else was,
        undone=entry.voided,
        can_change=changeable and not entry.voided,
        can_restore=changeable and entry.voided,
    )
