from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from tracker.clubs import accounts, leaving, scale, services
from tracker.clubs.errors import RefusedError
from tracker.clubs.house_rules import in_full
from tracker.clubs.models import Alias, Club, Invitation, Membership, Player, Role, User
from tracker.clubs.roster import Roster
from tracker.clubs.serializers import (
    AliasSerializer,
    ChipSetSerializer,
    ClubSerializer,
    DecimalsSerializer,
    DeleteAccountSerializer,
    HouseRulesSerializer,
    InvitationSerializer,
    JoinSerializer,
    MemberSerializer,
    MergeSerializer,
    MeSerializer,
    NewPlayerSerializer,
    NotationSerializer,
    PlayerSerializer,
)
from tracker.clubs.writes import Actor
from tracker.money.amounts import Unit
from tracker.web.api import BaseViewSet, ClubViewSet


class Clubs(ListModelMixin, RetrieveModelMixin, BaseViewSet[Club]):
    """The clubs that you belong to."""

    queryset = Club.objects.all()
    serializer_class = ClubSerializer

    def get_queryset(self) -> QuerySet[Club]:
        return Club.objects.filter(memberships__user__pk=self.user.pk or 0)

    def _read_club(self, current: Club, *, partial: bool) -> tuple[str, dict[str, Any]]:
        notation = self.read(NotationSerializer)
        currency = notation.get("currency", current.currency)
        digits = current.digits if current.pk else None
        unit = services.checked_unit(currency, notation.get("locale", current.locale), digits)
        chip_unit = Unit(None) if notation.get("rate_chips", current.rate_chips) else unit
        parsed = ClubSerializer(data=self.request.data, partial=partial, context={"unit": unit, "chip_unit": chip_unit})
        parsed.is_valid(raise_exception=True)
        return currency, {name: value for name, value in parsed.validated_data.items() if name != "currency"}

    def create(self, request: Request) -> Response:
        currency, data = self._read_club(Club(currency="USD"), partial=False)
        return self.show(services.create_club(self.user, currency, services.Settings(**data), self.key()), 201)

    def partial_update(self, request: Request, pk: int) -> Response:
        by = Actor.of(self.user, pk, self.key())
        by.require(Role.OWNER)
        currency, data = self._read_club(by.club, partial=True)
        if currency != by.club.currency:
            raise RefusedError("A club’s currency cannot be changed.", "currency")
        if bool(data.get("rate_chips", by.club.rate_chips)) != bool(by.club.rate_chips):
            data.setdefault("smallest_chip", 1)  # the old one was in the other unit
        return self.show(services.change_settings(by, replace(services.Settings.of(by.club), **data)))

    @extend_schema(request=HouseRulesSerializer, responses=HouseRulesSerializer)
    @action(["get", "patch"], detail=True, url_path="house-rules")
    def house_rules(self, request: Request, pk: int) -> Response:
        """The club's house rules."""
        by = Actor.of(self.user, pk, self.key())
        if request.method == "PATCH":
            by.require(Role.OWNER)
            data = self.read(HouseRulesSerializer)
            services.change_house_rules(
                by, by.club.house_rules | data.get("rules", {}), data.get("notes", by.club.house_notes)
            )
        return Response({"rules": in_full(by.club.house_rules), "notes": by.club.house_notes})

    @extend_schema(request=DecimalsSerializer, responses=DecimalsSerializer)
    @action(["get", "put"], detail=True)
    def decimals(self, request: Request, pk: int) -> Response:
        """Confirm or correct the decimals of the club's stored amounts. A correction changes how all of them read."""
        by = Actor.of(self.user, pk, self.key())
        if request.method == "PUT":
            by.require(Role.OWNER)
            scale.confirm_digits(by, self.read(DecimalsSerializer)["digits"])
        return Response(DecimalsSerializer(scale.Decimals.of(by.club)).data)

    @extend_schema(request=ChipSetSerializer, responses=ChipSetSerializer)
    @action(["get", "put"], detail=True)
    def chips(self, request: Request, pk: int) -> Response:
        """The club's chip set, for counting by colour."""
        by = Actor.of(self.user, pk, self.key())
        if request.method == "PUT":
            by.require(Role.OWNER)
            sent = self.read(ChipSetSerializer, chip_unit=by.club.chip_unit)["chips"]
            services.change_chip_set(by, [(chip["colour"], chip["value"]) for chip in sent])
        chips = [{"colour": colour, "value": value} for colour, value in by.club.chip_set]
        return Response(ChipSetSerializer({"chips": chips}, context={"chip_unit": by.club.chip_unit}).data)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def leave(self, request: Request, pk: int) -> Response:
        """Leave the club. Your player, with any debt, stays."""
        leaving.leave(Actor.of(self.user, pk, self.key()))
        return Response(status=204)

    @extend_schema(request=JoinSerializer)
    @action(["post"], detail=False)
    def join(self, request: Request) -> Response:
        """Accept an invitation."""
        data = self.read(JoinSerializer)
        invitation = accounts.find_invitation(data["token"])
        if invitation.club is None:
            raise RefusedError("That link makes an account. Open it in a browser.", "token")
        accounts.accept(self.user, invitation, data.get("plays_as"))
        return self.show(invitation.club)


class Me(BaseViewSet[User]):
    serializer_class = MeSerializer
    stores_responses = False  # a request's digest would be a fast hash of the password

    @action(["get", "patch"], detail=False)
    def me(self, request: Request) -> Response:
        """Your account, and the emails that you want."""
        if request.method == "PATCH":
            now = {name: getattr(self.user, name) for name in ("email", "wants_summaries", "wants_reminders")}
            accounts.change_email(self.user, **now | self.read(MeSerializer))
        return self.show(self.user)

    @extend_schema(request=DeleteAccountSerializer, responses={204: None})
    @action(["post"], detail=False, url_path="me/delete")
    def delete_account(self, request: Request) -> Response:
        """Delete your account for good. In each club, your player stays with no name."""
        leaving.delete_account(self.user, **self.read(DeleteAccountSerializer))
        return Response(status=204)


class Members(ListModelMixin, ClubViewSet[Membership]):
    """The accounts that can see a club."""

    queryset = Membership.objects.select_related("user")
    serializer_class = MemberSerializer
    writer = Role.OWNER

    def partial_update(self, request: Request, club_id: int, pk: int) -> Response:
        member = self.get_object()
        data: dict[str, Any] = {"role": member.role, "player": member.player} | self.read(MemberSerializer)
        return self.show(services.change_member(self.by, member, **data))

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        services.remove_member(self.by, self.get_object())
        return Response(status=204)


class Invitations(ListModelMixin, ClubViewSet[Invitation]):
    """Links that each let one person in."""

    queryset = Invitation.objects.all()
    serializer_class = InvitationSerializer
    reader = writer = Role.OWNER
    stores_responses = False  # a copy of the database must not hold a working link

    def get_queryset(self) -> QuerySet[Invitation]:
        return super().get_queryset() & accounts.open_invitations()

    def create(self, request: Request, club_id: int) -> Response:
        return self.show(services.invite(self.by, **self.read(InvitationSerializer)), 201)

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        services.revoke(self.by, self.get_object())
        return Response(status=204)


class Players(ListModelMixin, RetrieveModelMixin, ClubViewSet[Player]):
    """A club's players. They need no account."""

    queryset = Player.objects.filter(hidden=False)
    serializer_class = PlayerSerializer

    @extend_schema(request=NewPlayerSerializer)
    def create(self, request: Request, club_id: int) -> Response:
        return self.show(services.add_player(self.by, **self.read(NewPlayerSerializer)), 201)

    def partial_update(self, request: Request, club_id: int, pk: int) -> Response:
        return self.show(services.change_player(self.by, self.get_object(), **self.read(PlayerSerializer)))

    @extend_schema(responses=PlayerSerializer)
    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        """Archive a player. Nobody is ever deleted, since the book names them."""
        return self.show(services.archive(self.by, self.get_object()))

    @extend_schema(request=MergeSerializer)
    @action(["post"], detail=True, writer=Role.OWNER)
    def merge(self, request: Request, club_id: int, pk: int) -> Response:
        """Count this player's nights and balance as another's."""
        return self.show(services.merge(self.by, self.get_object(), **self.read(MergeSerializer)))

    @extend_schema(request=None)
    @action(["post"], detail=True, writer=Role.OWNER)
    def unmerge(self, request: Request, club_id: int, pk: int) -> Response:
        """Undo a merge."""
        return self.show(services.unmerge(self.by, self.get_object()))


class Aliases(ListModelMixin, ClubViewSet[Alias]):
    """Other names by which imported files know the players."""

    queryset = Alias.objects.all()
    serializer_class = AliasSerializer

    def get_queryset(self) -> QuerySet[Alias]:
        shown = Roster(self.by.club).other_names if hasattr(self, "by") else []
        return super().get_queryset().filter(pk__in=[alias.pk for alias in shown])

    def create(self, request: Request, club_id: int) -> Response:
        return self.show(services.add_alias(self.by, **self.read(AliasSerializer)), 201)

    def destroy(self, request: Request, club_id: int, pk: int) -> Response:
        services.remove_alias(self.by, self.get_object())
        return Response(status=204)
