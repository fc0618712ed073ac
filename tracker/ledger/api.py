from django_filters import rest_framework as filters
from rest_framework.mixins import ListModelMixin

from tracker.ledger.models import Entry, Kind
from tracker.ledger.serializers import EntrySerializer
from tracker.web.api import ClubViewSet


class EntryFilter(filters.FilterSet):
    kind = filters.ChoiceFilter(choices=Kind.choices)


class Entries(ListModelMixin, ClubViewSet[Entry]):
    """The whole book, oldest first."""

    queryset = Entry.objects.select_related("logged_by", "voided_by", "remark").prefetch_related("postings")
    serializer_class = EntrySerializer
    filterset_class = EntryFilter
