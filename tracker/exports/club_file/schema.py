"""The rows of a club's file, which docs/exporting.md describes. Once released, a name here never changes."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, Q

from tracker.clubs.models import Alias, Club, Player, User
from tracker.hands.models import Hand
from tracker.imports.models import Answer, Batch, Booking, HandBatch, HandStage, Source, Stage, Tally
from tracker.ledger.models import Entry, Remark, Table
from tracker.nights.models import Night, Seat
from tracker.settleup.models import Handle, Options, Pair, Payment
from tracker.stats.models import Season
from tracker.tournaments.models import Schedule, Step, Tick, Tournament

FORMAT, VERSION = "homegame-club", 1
_STAKES = "buy_in rate_chips rate_money smallest_chip house_rules"


@dataclass(frozen=True)
class RowType:
    model: Any
    names: str
    club: str = "club"  # the lookup from a row to its club
    only: Q = field(default_factory=Q)

    @property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.names.split()]


# A row refers only to rows above it in the file.
ROW_TYPES = {
    "club": RowType(Club, f"name currency locale time_zone {_STAKES} house_notes chip_set settles_nightly", "pk"),
    "person": RowType(User, "name", ""),
    "player": RowType(Player, "name merged_into archived guest ranked"),
    "alias": RowType(Alias, "player name site_ids"),
    "table": RowType(Table, "prepaid apart joins"),
    "night": RowType(
        Night,
        f"table date state note box_holder {_STAKES} small_blind big_blind dealer dealers_choice game"
        " buy_ins_known is_tournament",
    ),
    "seat": RowType(Seat, "night player position pays_cash sponsor"),
    "entry": RowType(
        Entry, "table towards kind player payee amount cash count colours sharing note voids at logged_at logged_by"
    ),
    "remark": RowType(Remark, "entry text written_by"),
    "payment": RowType(Payment, "entry answer answered_by answered_at"),
    "options": RowType(Options, "banker round_to pay_links"),
    "pair": RowType(Pair, "bond first second"),
    "handle": RowType(Handle, "player provider handle holder"),
    "schedule": RowType(Schedule, "name levels"),
    "tournament": RowType(
        Tournament,
        "night buy_in bounty stack table_size late_levels reentries rebuys rebuy_price rebuy_chips"
        " add_on_price add_on_chips levels shares note",
    ),
    "tick": RowType(Tick, "tournament at level left running"),
    "step": RowType(Step, "tournament action did player other table seat chips money entry undone"),
    "season": RowType(Season, "name start end formula best"),
    "import": RowType(Batch, "stage cents paid made_at made_by", only=Q(stage=Stage.DONE)),
    "import_file": RowType(Source, "batch name content choices", "batch__club", Q(batch__stage=Stage.DONE)),
    "import_answer": RowType(Answer, "batch nickname player alias", "batch__club", Q(batch__stage=Stage.DONE)),
    "booking": RowType(
        Booking,
        "source sheet sheet_name place kind date fingerprint from_ledger game_id night entry",
        "source__batch__club",
        Q(source__batch__stage=Stage.DONE),
    ),
    "hand_import": RowType(HandBatch, "stage money cents repeats unread made_at made_by", only=Q(stage=HandStage.DONE)),
    "tally": RowType(Tally, "batch night made game_id hands nets", "batch__club", Q(batch__stage=HandStage.DONE)),
    "hand": RowType(
        Hand,
        "night record played_at number origin in_stretch fingerprint starred note put_right correction"
        " logged_at logged_by voided_at",
        only=Q(night__isnull=False),
    ),
}
ROW_TYPE_OF: dict[type[Model], str] = {part.model: name for name, part in ROW_TYPES.items()}
