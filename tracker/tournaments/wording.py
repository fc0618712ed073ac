"""Places and actions in the table's words."""

from collections.abc import Sequence

from games.variants.game import listed
from tracker.clubs.roster import Roster
from tracker.tournaments.models import Did, Step
from tracker.tournaments.state import Placing


def ordinal(place: int) -> str:
    return f"{place}{'th' if 11 <= place % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def place_words(placing: Placing) -> str:
    return ordinal(placing.first) if placing.first == placing.last else f"Joint {ordinal(placing.first)}"


def action_words(steps: Sequence[Step], roster: Roster) -> str:
    did = steps[0].did
    names = [roster[step.player_id].name for step in steps if step.did == did]
    who, one = listed(names) if len(names) < 4 else f"{len(names)} players", len(names) == 1
    match did:
        case Did.ENTER:
            return f"{who} buy{'s' * one} in"
        case Did.REBUY:
            return f"{who} rebuys"
        case Did.ADD_ON:
            return f"{who} adds on"
        case Did.OUT:
            takers = dict.fromkeys(roster[step.other_id].name for step in steps if step.other_id)
            return f"{who} {'is' if one else 'are'} knocked out" + f" by {listed(list(takers))}" * bool(takers)
        case Did.DEAL:
            return f"{who} make a deal"
    return "The seats are drawn"
