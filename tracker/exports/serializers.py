"""What the API takes to import a club."""

from rest_framework import serializers

from tracker.web.api import PlainSerializer


class ClubFileSerializer(PlainSerializer):
    file = serializers.FileField()
