"""An open cash table as data. The page's scripts draw it, together with the taps that are waiting on the phone."""

import re
import time
from functools import lru_cache
from typing import Any

from babel import numbers

from tracker.clubs.validation import MOST_BUY_INS
from tracker.ledger.models import Entry
from tracker.money.amounts import Unit
from tracker.nights.counting import Count
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.nights.table_funds import funds_state
from tracker.web.templatetags import chip_colour

FORMAT = 1  # phones store the state; storage.js has the same number


def table_state(sheet: NightSheet, version: int, for_scorer: bool) -> dict[str, Any]:
    """Money is in minor units. Only a scorer is sent what the seat's sheet and the count need."""
    night, dealer = sheet.night, sheet.dealer
    state = {
        "format": FORMAT,
        "night": night.pk,
        "version": version,
        "time": int(time.time() * 1000),
        "money": unit_for_scripts(night.unit),
        "rate": [night.rate_chips, night.rate_money] if night.rate_chips else None,
        "buyIn": night.buy_in,
        "onTable": sheet.on_table,
        "box": sheet.box,
        "boxHolder": sheet.box_holder and sheet.box_holder.name,
        "funds": funds_state(sheet),
        "dealer": dealer and str(dealer.seat.pk),
        "seats": [_seat(sheet, row, for_scorer) for row in sheet.rows],
    }
    if for_scorer:
        seated = {row.player for row in sheet.rows}
        state |= {
            "chips": unit_for_scripts(night.chip_unit),
            "colours": night.chip_set,
            "most": MOST_BUY_INS * night.buy_in,
            "absent": [
                [player.name, chip_colour(player.pk)] for player in sheet.roster.current if player not in seated
            ],
        }
    return state


def _seat(sheet: NightSheet, row: SeatRow, for_scorer: bool) -> dict[str, Any]:
    last = row.last_count
    seat = {
        "id": str(row.seat.pk),
        "name": row.player.name,
        "colour": chip_colour(row.player.pk),
        "state": row.state,
        "bought": row.bought,
        "buyIns": row.buy_ins,
        "cashed": row.cashed,
        "result": row.result,
        "remainder": sum(_remainder(sheet.night, entry) for entry in row.cash_outs),
        "count": last and _count(sheet.night, last),
    }
    if for_scorer:
        sponsor = row.sponsor and sheet.row_of(row.sponsor.pk)
        seat |= {
            "paysCash": row.seat.pays_cash,
            "paidIn": row.paid_in,
            "due": row.table_due,
            "side": row.side,
            "settledUp": row.settled_up,
            "sponsor": row.sponsor and {"name": row.sponsor.name, "seat": sponsor and str(sponsor.seat.pk)},
        }
    return seat


def _remainder(night: Night, cash_out: Entry) -> int:
    """What rounding this cash-out down left on the table, in parts of a minor unit. The rate's chips make a whole."""
    return (cash_out.count or 0) * (night.rate_money or 1) % (night.rate_chips or 1)


def _count(night: Night, cash_out: Entry) -> dict[str, Any]:
    count = Count.of(cash_out)
    return {
        "amount": cash_out.amount,
        "remainder": _remainder(night, cash_out),
        "handed": cash_out.cash,
        "number": count.number,
        "inMoney": count.in_money,
        "colours": {colour: how_many for colour, _, how_many in count.colours} or None,
    }


@lru_cache(maxsize=256)
def unit_for_scripts(unit: Unit) -> dict[str, Any]:
    """What amounts.js needs to write and read amounts as `Unit` does. `groups` shows where the digits are parted."""
    before, groups, after = re.split(r"(\d.*\d)", unit.show(10 ** (15 + unit.digits), brief=True))
    return {
        "digits": unit.digits,
        "before": before,
        "groups": groups,
        "point": numbers.get_decimal_symbol(unit.locale),
        "after": after,
        "code": unit.currency,
        "symbol": unit.symbol,
    }
