from django import forms
from django.http import QueryDict

from tracker.clubs.forms import PlayerForm
from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MAX_NOTE
from tracker.nights.services.closing import TypedRow
from tracker.nights.services.seating import MAX_SEATS, last_players
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.web.forms import AmountField, DateField, EditForm, Form, NameField, NamesField, PlayerField


class StartForm(Form):
    def __init__(self, data: QueryDict | None, club: Club, own_player: int | None) -> None:
        last = last_players(club)
        ticked = [player.pk for player in last] or ([own_player] if own_player else [])
        super().__init__(data, initial={"players": ticked, "buy_in": club.buy_in})
        players = {str(player.pk): player for player in [*last, *Roster(club).current]}
        self.fields["players"] = forms.TypedMultipleChoiceField(
            label="Who is playing?",
            choices=[(pk, player.name) for pk, player in players.items()],
            coerce=players.__getitem__,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "pills"}),
        )
        self.fields["guests"] = NamesField(label="Anyone new?", required=False)
        self.fields["buy_in"] = AmountField(club.unit, label="Tonight’s buy-in")


class NightForm(EditForm):
    def __init__(self, data: QueryDict | None, sheet: NightSheet) -> None:
        holder = sheet.box_holder
        night = sheet.night
        super().__init__(data, initial=vars(night) | {"box_holder": holder and holder.pk})
        self.fields["buy_in"] = AmountField(night.unit, label="Buy-in from now on", required=False)
        for blind in ("small_blind", "big_blind"):
            self.fields[blind] = AmountField(night.chip_unit, required=False)
        self.fields["dealers_choice"] = forms.BooleanField(
            label="Dealer’s choice", required=False, help_text="The choice of game goes round with the deal."
        )
        if night.is_tournament:
            self.fields = {"shown": self.fields["shown"]}
        self.fields["date"] = DateField()
        players = [*([holder] if holder else []), *sheet.roster.current]
        self.fields["box_holder"] = PlayerField(players, label="Who holds the cash box?", required=False)


class TabForm(EditForm):
    def __init__(self, data: QueryDict | None, sheet: NightSheet, row: SeatRow) -> None:
        super().__init__(data, initial=vars(row.player) | {"sponsor": row.sponsor and row.sponsor.pk})
        others = [player for player in [*(r.player for r in sheet.rows), *sheet.roster.current] if player != row.player]
        self.fields["guest"] = PlayerForm.base_fields["guest"]
        self.fields["sponsor"] = PlayerField(
            others,
            "Their own",
            label="Tonight, on whose tab?",
            required=False,
            help_text="A sponsor owes what their guest loses, and is owed what they win. The result stays the guest’s.",
        )
        self.fields["ranked"] = PlayerForm.base_fields["ranked"]


class NoteForm(EditForm):
    note = forms.CharField(max_length=MAX_NOTE, required=False)


class PastNightForm(Form):
    COLUMNS = ("name", "buy_in", "cash_out")

    date = DateField()
    paid = forms.BooleanField(
        label="It is already paid", required=False, help_text="It counts in the standings, and nobody owes for it."
    )

    def __init__(self, data: QueryDict | None, club: Club, spare: int = 0) -> None:
        super().__init__(data)
        names = [player.name for player in last_players(club)]
        sent = sum(key.endswith(".name") for key in data or ())
        self.size = min((sent or max(len(names) + 2, 8)) + spare, MAX_SEATS)
        for place in range(self.size):
            name, row = names[place] if place < len(names) else "", f"Row {place + 1}"
            self.fields[f"{place}.name"] = NameField(label=f"{row}, name", required=False, initial=name)
            self.fields[f"{place}.name"].widget.attrs["list"] = "players"
            self.fields[f"{place}.buy_in"] = AmountField(club.unit, label=f"{row}, bought in", required=False)
            self.fields[f"{place}.cash_out"] = AmountField(club.unit, label=f"{row}, cashed out", required=False)

    def grid(self) -> list[list[forms.BoundField]]:
        return [[self[f"{place}.{column}"] for column in self.COLUMNS] for place in range(self.size)]

    def clean(self) -> None:
        self.rows = []
        for place, cells in enumerate(self.grid()):
            name, buy_in, cash_out = values = [self.cleaned_data.get(cell.name) for cell in cells]
            if any(cell.errors for cell in cells) or (buy_in is None and cash_out is None):
                continue  # a name alone is someone who did not play
            for cell, value in zip(cells, values, strict=True):
                if value in (None, ""):
                    self.add_error(cell.name, "This is blank. For someone who went broke, the cash-out is 0.")
            if name and buy_in is not None and cash_out is not None:
                self.rows.append(TypedRow(name, buy_in, cash_out, str(place)))
        if not self.rows and not self.errors:
            raise forms.ValidationError("Fill in what each player bought in for and cashed out.")
