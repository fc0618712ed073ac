"""The fields that fold out under a seat. Django is slow to draw a form, so the blank ones are kept."""

from typing import NamedTuple

from tracker.nights.models import Night
from tracker.nights.sheet import SeatRow
from tracker.nights.table_forms import BuyInForm, CashOutForm
from tracker.web.forms import Form

_MOST = 5000


class SeatFields(NamedTuple):
    buy_in: str
    chips: str
    from_box: str
    box_refused: bool


_blank: dict[object, SeatFields] = {}


def seat_fields(night: Night, row: SeatRow, sent: Form | None) -> SeatFields:
    """`sent` is this seat's form that came back with errors, if one did."""
    if sent is not None:
        return _drawn(night, row, sent)
    shape = row.seat.pk, row.seat.pays_cash, night.unit, night.chip_unit  # all that the two forms read
    if (fields := _blank.get(shape)) is None:
        if len(_blank) >= _MOST:
            _blank.clear()
        fields = _blank[shape] = _drawn(night, row, None)
    return fields


def _drawn(night: Night, row: SeatRow, sent: Form | None) -> SeatFields:
    buy = sent if isinstance(sent, BuyInForm) else BuyInForm(None, night, row)
    cash = sent if isinstance(sent, CashOutForm) else CashOutForm(None, night, row)
    box = cash["from_box"]
    return SeatFields(buy.render(), cash["count"].as_field_group(), box.as_field_group(), bool(box.errors))
