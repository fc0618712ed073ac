from datetime import UTC, datetime


def read_time(text: object) -> datetime | None:
    """Parse an ISO 8601 time into UTC. One with no zone is taken as UTC, and one that cannot be read gives None."""
    try:
        moment = datetime.fromisoformat(str(text))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
