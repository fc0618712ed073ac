"""The club file's version and its sections, which docs/exporting.md describes."""

from tracker.exports.club_file.rows import (
    bankroll,
    clubs,
    funds,
    hands,
    imports,
    jobs,
    ledger,
    mylink,
    nights,
    schedule,
    settleup,
    stats,
    tournaments,
)

FORMAT = "homegame-club"
VERSION = 2

# In the order of the file: a row refers only to rows above it.
SECTIONS = [
    clubs.SECTION,
    ledger.SECTION,
    nights.SECTION,
    settleup.SECTION,
    tournaments.SECTION,
    schedule.SECTION,
    stats.SECTION,
    imports.SECTION,
    hands.SECTION,
    funds.SECTION,
    bankroll.SECTION,
    mylink.SECTION,
    jobs.SECTION,
]
ROW_TYPES = {row_type.name: row_type for section in SECTIONS for row_type in section.rows}
ROW_TYPE_OF = {row_type.model: name for name, row_type in ROW_TYPES.items()}
