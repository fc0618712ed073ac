"""Hands in and out of files. The names here are the public ones."""

from games.formats.errors import FileError
from games.formats.found import Found
from games.formats.phh_writer import write_phh
from games.formats.registry import read_hands

__all__ = ["FileError", "Found", "read_hands", "write_phh"]
