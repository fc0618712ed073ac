"""Players' links are not in a club file. What was done through them is, under a `person` with `via_link`."""

from tracker.exports.club_file.declarations import Section
from tracker.mylink.models import PlayerLink

SECTION = Section(
    left_out={PlayerLink: "A link is signed with one site's secret key, and lasts as its maker's role does."}
)
