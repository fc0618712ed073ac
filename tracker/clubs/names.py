"""Normalising names, for storing them and for comparing them."""

import unicodedata

MAX_NAME = 60
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji


def tidy_name(name: str) -> str:
    """Compose accents, drop what cannot be seen, and make each run of blanks one space."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    if spaced.isprintable():
        return spaced
    kept = (char for char in spaced if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()).strip(_JOINERS)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold()
