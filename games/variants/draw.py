"""The class that makes five-card draw."""

from games.variants.game import UsualGame


class FiveCardDraw(UsualGame):
    key = "five-card-draw"
