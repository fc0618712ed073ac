"""The keys that a club and a night share, as both are `Stakes`."""

from dataclasses import asdict
from typing import Any

from games import Splits
from tracker.clubs.models import Stakes
from tracker.clubs.stored_rules import from_v1_rules
from tracker.exports.club_file.declarations import Importing, Key, keys
from tracker.exports.club_file.validation import require


def _load_house_rules(stakes: Stakes, stored: Any, importing: Importing) -> None:
    require(isinstance(stored, dict), "Its house_rules is of the wrong kind.")
    rules = from_v1_rules(stored) if importing.version == 1 else stored
    stakes.house_rules = asdict(Splits.from_options({"rules": rules}).rules)


STAKES_KEYS = [*keys("buy_in rate_chips rate_money smallest_chip"), Key("house_rules", load=_load_house_rules)]


def check_stakes(stakes: Stakes) -> None:
    require(bool(stakes.rate_chips) == bool(stakes.rate_money), "Half of its chip rate is missing.")
    for name in ("buy_in", "smallest_chip", *(("rate_chips", "rate_money") if stakes.rate_chips else ())):
        require(getattr(stakes, name) > 0, f"Its {name} must be above zero.")
