"""The keys that a club and a night share, as both are `Stakes`."""

from games import Splits
from tracker.clubs.models import Stakes
from tracker.exports.club_file.declarations import keys
from tracker.exports.club_file.validation import require

STAKES_KEYS = keys("buy_in rate_chips rate_money smallest_chip house_rules")


def check_stakes(stakes: Stakes) -> None:
    Splits.from_options({"rules": stakes.house_rules})
    require(bool(stakes.rate_chips) == bool(stakes.rate_money), "Half of its chip rate is missing.")
    for name in ("buy_in", "smallest_chip", *(("rate_chips", "rate_money") if stakes.rate_chips else ())):
        require(getattr(stakes, name) > 0, f"Its {name} must be above zero.")
