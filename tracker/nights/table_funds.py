"""The funds, as part of a cash table's state."""

from typing import Any

from django.db.models import F, FilteredRelation, Q

from tracker.ledger.funds import counted_funds
from tracker.nights.sheet import NightSheet, once_per_sheet


@once_per_sheet
def funds_state(sheet: NightSheet) -> list[dict[str, Any]]:
    """`dues` and `excused` let a phone with no signal work out what a first buy-in pays in."""
    if not sheet.night.club.funds.exists():  # most clubs have none, and the sum is the slowest query of a poll
        return []
    levy = FilteredRelation("levies", condition=Q(levies__table=sheet.night.table_id))
    funds = counted_funds(sheet.night.club).filter(retired=False).annotate(levy=levy)
    with_levies = funds.annotate(dues=F("levy__per_player"), excused=F("levy__excused"))
    return [
        {
            "id": fund.pk,
            "name": fund.name,
            "holds": int(fund.holds),
            "holder": sheet.roster[fund.holder_id].name,
            "dues": fund.dues or 0,
            "excused": [sheet.roster[pk].name for pk in fund.excused or ()],
        }
        for fund in with_levies
    ]
