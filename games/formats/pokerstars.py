"""PokerStars' text, Home Games included, and the sites and converters that imitate it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from games.errors import HandError, UndecidedError
from games.formats import marks
from games.formats.found import Found, read_or_error
from games.formats.ggpoker import GGPokerParser
from games.formats.pokerstars_hand import HandParser
from games.formats.streams import split_before
from games.play.history import History

_GGPOKER = "Poker Hand #"


def read(blocks: Iterable[str]) -> Iterator[Found]:
    for line, text in split_before(blocks, marks.POKERSTARS):
        if header := marks.POKERSTARS.match(text):
            found = read_or_error(line, header[1], partial(_build_history, line, text))
            yield found._replace(former_times=(None,)) if _GGPOKER in header[0] else found


def _build_history(line: int, text: str) -> History:
    lines = [_unquoted(each) for each in text.split("\n")]
    if "Hand cancelled" in lines:
        raise UndecidedError("The hand was cancelled.")
    if any(each.startswith("STP added") for each in lines):
        raise UndecidedError("The house added money to the pot, and nothing says to which pot.")
    parser = GGPokerParser if lines[0].startswith(_GGPOKER) else HandParser
    hand = parser(lines[0]).read(line, lines)
    if "Run It Once" in lines[0] and not hand.adds_up:
        # Some Run It Once files give the chips added after "raises to". Use the reading that matches the pot.
        with suppress(HandError):
            other = HandParser(lines[0], raises_are_added=True).read(line, lines)
            hand = other if other.adds_up else hand
    return hand.history()


def _unquoted(line: str) -> str:
    """Remove the CSV quoting that a spreadsheet adds when it saves a line of text."""
    line = line.strip().rstrip(",;\t")
    return line[1:-1].replace('""', '"').strip() if line.startswith('"') and line.endswith('"') else line
