"""The classes that make Hold'em and Pineapple."""

from games.variants.game import UsualGame


class Holdem(UsualGame):
    key = "holdem"


class Pineapple(UsualGame):
    key = "pineapple"
