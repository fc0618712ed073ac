"""The classes that make the plain seven-card stud games."""

from games.variants.game import UsualGame


class Stud(UsualGame):
    key = "stud"


class StudHiLo(Stud):
    key = "stud-hilo"


class Razz(Stud):
    key = "razz"
