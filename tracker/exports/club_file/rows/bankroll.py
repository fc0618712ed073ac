"""Nothing of a bankroll is in a club file."""

from tracker.exports.club_file.declarations import Section

SECTION = Section(left_out={"bankroll": "A bankroll is private to one account."})
