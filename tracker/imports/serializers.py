"""The API's serializers for an import of spreadsheets and ledgers."""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.formats.spreadsheets import MAX_COLUMNS, MAX_ROWS
from tracker.clubs.models import Player
from tracker.imports import services
from tracker.imports.gaps import open_sheets
from tracker.imports.models import Batch, HandBatch, HandStage, Money, Stage
from tracker.imports.preview import Nickname, PlayerTotal, Preview, PreviewItem
from tracker.imports.readers.choices import DATE_ORDERS, DECIMAL_MARKS, ENCODINGS, LAYOUTS, Column, Kind, Layout
from tracker.imports.readers.files import MAX_NAMES
from tracker.imports.readers.parts import ParsedSheet
from tracker.imports.sheet_forms import DATE_RANGE
from tracker.imports.tallies import report
from tracker.imports.undoing import entries_of
from tracker.ledger.models import Sharing
from tracker.web.api import Amount, ClubRowField, PlainSerializer

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


def _decimal(amount: Decimal) -> str:
    return f"{amount.normalize() + 0:f}"


class _Member(serializers.ChoiceField):
    def __init__(self, members: list[Any], **kwargs: Any) -> None:
        super().__init__([str(each) for each in members], **kwargs)
        self._members: dict[str, StrEnum] = {str(each): each for each in members}

    def to_internal_value(self, data: Any) -> StrEnum:
        return self._members[super().to_internal_value(data)]


class CorrectionSerializer(PlainSerializer):
    sheet = serializers.IntegerField(help_text="Its `number` in the preview.")
    layout = _Member(list(LAYOUTS), **_OPTIONAL)
    header_line = serializers.IntegerField(min_value=0, max_value=MAX_ROWS, help_text="0 for none.", **_OPTIONAL)
    columns = serializers.ListField(child=_Member(list(Column)), max_length=MAX_COLUMNS, **_OPTIONAL)
    date_order = serializers.ChoiceField(list(DATE_ORDERS), **_OPTIONAL)
    decimal_mark = serializers.RegexField(f"^[{''.join(DECIMAL_MARKS)}]$", **_OPTIONAL)
    date = serializers.DateField(validators=DATE_RANGE, help_text="If it has none, or its dates no year.", **_OPTIONAL)
    cents = serializers.BooleanField(required=False, help_text="Its amounts are hundredths. Not for a ledger.")
    any_currency = serializers.BooleanField(required=False, help_text="Take its amounts as the club's currency.")
    encoding = serializers.ChoiceField(list(ENCODINGS), help_text="Of the sheet's whole file.", **_OPTIONAL)
    running_totals = serializers.BooleanField(help_text="Each amount is the player's total so far.", **_OPTIONAL)
    skip = serializers.BooleanField(**_OPTIONAL)
    kinds = serializers.DictField(child=_Member(list(Kind)), required=False, help_text="By an item's `place`.")
    different = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=MAX_ROWS,
        required=False,
        help_text="The places of items that are flagged as repeats, and are not.",
    )

    def validate_kinds(self, kinds: dict[str, Kind]) -> dict[int, Kind]:
        if not all(place.isascii() and place.isdigit() and len(place) < 9 for place in kinds):
            raise serializers.ValidationError("Each key must be an item’s place.")
        return {int(place): kind for place, kind in kinds.items()}


class ConfirmSerializer(PlainSerializer):
    cents = serializers.BooleanField(
        help_text="The ledgers' amounts are hundredths. Needed if there are any.", **_OPTIONAL
    )
    paid = serializers.BooleanField(help_text="The nights change results, and never balances.", **_OPTIONAL)
    names = serializers.DictField(child=serializers.CharField(), required=False, help_text="Nickname to player's name.")
    money = serializers.ChoiceField(Money.choices, help_text="Needed if there are hand histories.", **_OPTIONAL)
    hands_in_cents = serializers.BooleanField(
        required=False, help_text="In hand histories with no ledger, amounts with no decimal point are hundredths."
    )


class GapsSerializer(PlainSerializer):
    share_gap = serializers.ChoiceField(Sharing.choices, help_text="`winners` goes by what each won.")
    leave_out = serializers.ListField(
        child=ClubRowField(Player), required=False, max_length=MAX_NAMES, help_text="Players who have already settled."
    )


class SheetReadSerializer(PlainSerializer):
    number = serializers.SerializerMethodField()
    name = serializers.CharField()
    layout = serializers.CharField(allow_null=True, help_text=f"One of {', '.join(Layout)}; null if it has no table.")
    header_line = serializers.IntegerField(source="shape.header_line", allow_null=True)
    header = serializers.ListField(source="shape.header", child=serializers.CharField(), allow_null=True)
    rows = serializers.SerializerMethodField(help_text="The first few.")
    columns = serializers.ListField(child=serializers.CharField())
    date_order = serializers.CharField(allow_null=True)
    decimal_mark = serializers.CharField(allow_null=True)
    currency = serializers.CharField(allow_null=True)
    encoding = serializers.CharField(allow_null=True, help_text="Null for a workbook.")
    running_totals = serializers.BooleanField(help_text="It was read as running totals.")
    notes = serializers.ListField(child=serializers.CharField())
    skipped = serializers.CharField(allow_null=True, help_text="Why it is left out.")
    problem = serializers.CharField(allow_null=True, help_text="While any sheet has one, nothing can be booked.")
    asks = serializers.CharField(allow_null=True, help_text="The field of `correct/` that answers the problem.")

    def get_number(self, part: ParsedSheet) -> int:
        return int(self.context["numbers"][part])

    def get_rows(self, part: ParsedSheet) -> list[list[str]]:
        return [cells for _, cells in part.shape.sample] if part.shape else []


class ItemSerializer(PlainSerializer):
    sheet = serializers.SerializerMethodField()
    place = serializers.IntegerField(source="item.place", help_text="Its first line, or its column.")
    name = serializers.CharField(source="item.name")
    kind = serializers.CharField(source="item.kind", help_text=f"One of {', '.join(Kind)}.")
    title = serializers.CharField(source="item.label", help_text="What the sheet calls it.")
    date = serializers.DateField(allow_null=True)
    nets = serializers.SerializerMethodField(help_text="By nickname. A ledger's are in its own unit.")
    gap = serializers.SerializerMethodField(help_text="The sum of the nets.")
    nets_only = serializers.BooleanField(source="item.nets_only", help_text="Its buy-ins are not known.")
    notes = serializers.ListField(child=serializers.CharField())
    duplicate = serializers.CharField(allow_null=True, help_text="Why it is taken for a repeat.")
    new = serializers.BooleanField(source="is_new", help_text="It will be booked.")

    def get_sheet(self, found: PreviewItem) -> int:
        return int(self.context["numbers"][found.item.part])

    def get_nets(self, found: PreviewItem) -> dict[str, str]:
        return {name: _decimal(net) for name, net in found.nets}

    def get_gap(self, found: PreviewItem) -> str:
        return _decimal(found.item.gap)


class NicknameSerializer(PlainSerializer):
    nickname = serializers.CharField()
    name = serializers.CharField(help_text="The player under whom it will be booked.")
    known = serializers.BooleanField()
    suggestions = serializers.SerializerMethodField()

    def get_suggestions(self, each: Nickname) -> list[str]:
        return [name for name, _ in each.suggestions]


class PlayerTotalSerializer(PlainSerializer):
    name = serializers.CharField()
    nights = serializers.IntegerField(help_text="How many new ones.")
    total = serializers.SerializerMethodField(help_text="Of their results on those nights, PokerNow ledgers aside.")
    ledger_total = serializers.SerializerMethodField(help_text="The same in PokerNow ledgers, in those files' unit.")

    def get_total(self, each: PlayerTotal) -> str:
        return _decimal(each.results.money)

    def get_ledger_total(self, each: PlayerTotal) -> str:
        return _decimal(each.results.in_ledgers)


class PreviewSerializer(PlainSerializer):
    totals = PlayerTotalSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())
    sheets = SheetReadSerializer(source="parts", many=True)
    items = ItemSerializer(source="found", many=True)
    nicknames = NicknameSerializer(source="nicknames_with_suggestions", many=True)
    cents = serializers.BooleanField(source="last_unit_was_cents", allow_null=True, help_text="The last answer given.")


class StillOpenSerializer(PlainSerializer):
    night = serializers.IntegerField(source="night.pk")
    gap = Amount()


class ImportSerializer(PlainSerializer):
    id = serializers.IntegerField()
    stage = serializers.ChoiceField(Stage.choices)
    cents = serializers.BooleanField(allow_null=True)
    paid = serializers.BooleanField(allow_null=True)
    made_at = serializers.DateTimeField()


class FullImportSerializer(ImportSerializer):
    preview = serializers.SerializerMethodField()
    nights = serializers.SerializerMethodField()
    open = serializers.SerializerMethodField()
    entries = serializers.SerializerMethodField(help_text="Of its opening balances, payments and expenses.")
    percent = serializers.SerializerMethodField(help_text="While it is being confirmed or undone.")
    hand_files = serializers.SerializerMethodField(help_text="The hand histories that wait for it to be confirmed.")
    hand_import = serializers.SerializerMethodField(help_text="The import of those, once it is confirmed.")

    def get_percent(self, batch: Batch) -> int | None:
        task = batch.running_task
        return task.percent if task else None

    def get_hand_files(self, batch: Batch) -> list[str]:
        hands = batch.waiting_hands
        return list(hands.files.values_list("name", flat=True)) if hands else []

    def get_hand_import(self, batch: Batch) -> int | None:
        started = HandBatch.objects.filter(came_with=batch).exclude(stage=HandStage.PREVIEW)
        return started.values_list("pk", flat=True).first()

    @extend_schema_field(PreviewSerializer(allow_null=True))
    def get_preview(self, batch: Batch) -> dict[str, Any] | None:
        if batch.stage != Stage.PREVIEW:
            return None
        preview = Preview.of(batch)
        numbers = {part: number for number, part in enumerate(preview.parts, 1)}
        return dict(PreviewSerializer(preview, context={"numbers": numbers}).data)

    def get_nights(self, batch: Batch) -> list[int]:
        return list(services.nights_in(batch).values_list("pk", flat=True))

    @extend_schema_field(StillOpenSerializer(many=True))
    def get_open(self, batch: Batch) -> list[Any]:
        return list(StillOpenSerializer(open_sheets(batch), many=True, context=self.context).data)

    def get_entries(self, batch: Batch) -> list[int]:
        return list(entries_of(batch).values_list("pk", flat=True))


class UploadSerializer(PlainSerializer):
    files = serializers.ListField(child=serializers.FileField())


class HandUploadSerializer(UploadSerializer):
    money = serializers.ChoiceField(Money.choices, help_text="For a night that has no ledger.")
    cents = serializers.BooleanField(default=False, help_text="Amounts with no decimal point are hundredths.")
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False, help_text="If it is not told from the files.")


class DifferenceSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player.pk")
    book = Amount()
    hands = Amount()


class TallySerializer(PlainSerializer):
    night = serializers.IntegerField(source="tally.night_id")
    made = serializers.BooleanField(source="tally.made", help_text="False if the hands joined a night that was there.")
    differences = DifferenceSerializer(many=True)


class HandImportSerializer(PlainSerializer):
    id = serializers.IntegerField(source="batch.pk")
    stage = serializers.ChoiceField(
        [each for each in HandStage.choices if each[0] != HandStage.PREVIEW], source="batch.stage"
    )
    percent = serializers.IntegerField(source="batch.percent")
    verdicts = serializers.DictField(child=serializers.IntegerField(), help_text="How many new hands have each.")
    repeats = serializers.IntegerField(source="batch.repeats")
    unread = serializers.IntegerField(source="batch.unread")
    problems = serializers.ListField(source="batch.problems", child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())
    nights = TallySerializer(many=True)

    def to_representation(self, instance: HandBatch) -> dict[str, Any]:
        return super().to_representation({"batch": instance, **report(instance)})
