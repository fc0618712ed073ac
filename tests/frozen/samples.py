"""Finding and reading the frozen samples, and comparing today's answers with theirs."""

import gzip
import json
from functools import cached_property
from pathlib import Path

HERE = Path(__file__).parent
INPUTS = HERE / "inputs"
PASSWORD = "made-up-password"
SECRET_KEY = "made-up, for a made-up site"


class Sample:
    """One folder of frozen files. README.md says what is in each."""

    def __init__(self, folder):
        self.folder, self.name = folder, folder.name

    def read(self, name):
        content = (self.folder / name).read_bytes()
        return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)

    @cached_property
    def said(self):
        return self.read("said.json.gz")

    @property
    def is_full(self):
        """The first sample has only a site. A full one also has links, a phone, commands and public names."""
        return self.name != "v1"

    @property
    def club_files(self):
        """By the id that each club had on the frozen site."""
        if not self.is_full:
            return {1: self.folder / "club.jsonl.gz"}
        return {club: self.folder / name for name, club in self.said["club_files"].items()}


SAMPLES = [Sample(folder) for folder in sorted(HERE.glob("v[0-9]*"))]
FULL_SAMPLES = [sample for sample in SAMPLES if sample.is_full]


def sample_name(sample):
    return sample.name


def missing(old, new, at=""):
    """Where `new` lacks something that `old` has. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key, value in old.items() for each in missing(value, new.get(key, ...), f"{at}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for i, pair in enumerate(zip(old, new, strict=True)) for each in missing(*pair, f"{at}/{i}")]
    return [] if old == new else [f"{at}: {old!r} is now {new!r}"]
