import re
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

_NORTH_AMERICA = {"E": "America/New_York", "C": "America/Chicago", "M": "America/Denver", "P": "America/Los_Angeles"}
_SUMMER_TIMES = {"BST": "Europe/London", "CEST": "CET", "EEST": "EET"}


def read_time(text: object, zone: tzinfo = UTC) -> datetime | None:
    """Parse an ISO 8601 time into UTC. One with no zone is in `zone`, and one that cannot be read gives None."""
    try:
        moment = datetime.fromisoformat(str(text))
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


@lru_cache(16)
def zone_named(name: str) -> tzinfo:
    """The zone of a name such as Europe/Oslo, ET or GMT-0900. One that is not known is taken as UTC."""
    from zoneinfo import ZoneInfo  # slow to load, and most files name no zone

    try:
        if offset := re.fullmatch(r"(?:GMT|UTC)([+-]\d\d:?\d\d)", name):
            return datetime.strptime(offset[1], "%z").tzinfo or UTC
        if american := re.fullmatch(r"([ECMP])[SD]?T", name):
            return ZoneInfo(_NORTH_AMERICA[american[1]])
        return ZoneInfo(_SUMMER_TIMES.get(name, name[:60]))
    except (KeyError, ValueError, OSError):
        return UTC
