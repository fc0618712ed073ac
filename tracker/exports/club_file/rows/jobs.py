"""No background job is in a club file."""

from tracker.exports.club_file.declarations import Section

SECTION = Section(left_out={"jobs": "The new site queues its own jobs."})
