import json
from argparse import Namespace

import pytest

from tracker.cli.games import run
from tracker.cli.terminal import UsageError


def said(capsys, *words, as_json=False):
    assert run(Namespace(name=list(words), json=as_json)) == 0
    return capsys.readouterr().out


def test_it_lists_the_catalogue(capsys):
    assert "Baseball: 3s and 9s wild" in said(capsys)
    assert len([json.loads(line)["game"] for line in said(capsys, as_json=True).splitlines()]) == 50


def test_it_explains_one_game_by_any_name(capsys):
    text = said(capsys, "monte", "carlo")
    assert text.startswith("three-card-guts: Three-card Guts (Monte Carlo)")
    assert "* straight-flush-high: From the top" in text


def test_it_says_when_no_game_has_that_name():
    with pytest.raises(UsageError, match="No game is called “bridge”"):
        run(Namespace(name=["bridge"], json=False))
