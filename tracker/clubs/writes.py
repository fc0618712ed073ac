"""The `@writes` decorator: a role check, one transaction, the club's lock, idempotency and follow-up jobs."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import wraps
from typing import Concatenate, ParamSpec, Self, TypeVar, cast

from django.apps import apps
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import Http404

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Membership, Receipt, Role, User
from tracker.jobs import services as jobs

P = ParamSpec("P")
A = TypeVar("A", bound=Model | None)

_jobs_after_a_write: set[str] = set()

# Apps add functions that book what follows from any write, or refuse it. Each must be safe to call twice.
FOLLOW_UPS: list[Callable[["Actor"], None]] = []


def follow_up(by: "Actor") -> None:
    """Every write ends with this. A service calls it sooner if it reads what follows, as closing a night does."""
    for step in FOLLOW_UPS:
        step(by)


def refresh_after_writes(kind: str, refresh: Callable[[Club], None]) -> None:
    """Have a job call `refresh` after a club's writes. The job is queued in the write's own transaction."""
    jobs.HANDLERS[kind] = lambda key: _refresh_if_visible(refresh, key)
    _jobs_after_a_write.add(kind)


def _refresh_if_visible(refresh: Callable[[Club], None], club_id: str) -> None:
    if club := Club.objects.filter(pk=club_id).first():
        refresh(club)


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


@dataclass(frozen=True)
class IdempotencyKey:
    """The client's key for one write, with a hash of the request to detect a key that is reused for another."""

    text: str
    digest: str


@dataclass(frozen=True)
class Actor:
    """Who is acting in which club. The command line acts as an owner with no user."""

    club: Club
    user: User | None = None
    role: Role = Role.OWNER
    player_id: int | None = None
    key: IdempotencyKey | None = None
    writing: bool = False  # true inside a service, so that a nested service joins the same write
    at: datetime | None = None  # when the tap was made, if it was queued on the phone

    @classmethod
    def of(cls, user: User, club_id: int, key: IdempotencyKey | None = None) -> Self:
        member = Membership.objects.select_related("club").filter(user=user, club__pk=club_id).first()
        if member is None:
            raise Http404
        return cls(member.club, user, Role(member.role), member.player_id, key)

    @property
    def scores(self) -> bool:
        return self.role.covers(Role.SCORER)

    @property
    def owns(self) -> bool:
        return self.role.covers(Role.OWNER)

    def require(self, role: Role) -> None:
        if not self.role.covers(role):
            raise PermissionDenied(f"Only {'an owner' if role == Role.OWNER else 'a scorer or an owner'} can do that.")


def run_once(user: User | None, key: IdempotencyKey | None, act: Callable[[], A]) -> A:
    """Call `act`, or return the row from the first call with this key. The caller holds a lock."""
    if user is None or key is None:
        return act()
    if receipt := Receipt.objects.filter(user=user, key=key.text).first():
        if receipt.digest != key.digest:
            raise ConflictError("That key was already used for a different request.")
        if not receipt.answer_model:
            return cast(A, None)
        first = apps.get_model(receipt.answer_model).objects.filter(pk=receipt.answer_id).first()
        if first is None:
            raise ConflictError("That was done already, and has since been removed.")
        return cast(A, first)
    answer = act()
    model, pk = ("", None) if answer is None else (answer._meta.label, answer.pk)
    Receipt.objects.create(user=user, key=key.text, digest=key.digest, answer_model=model, answer_id=pk)
    return answer


def lock_club(club: Club) -> None:
    """Wait for the club's other writers. On SQLite, opening the transaction has done that."""
    club.refresh_from_db(from_queryset=Club.with_hidden.select_for_update(no_key=True))


def writes(role: Role) -> Callable[[Callable[Concatenate[Actor, P], A]], Callable[Concatenate[Actor, P], A]]:
    """Make a function a service. One service may call another, and both are then one write."""

    def decorate(service: Callable[Concatenate[Actor, P], A]) -> Callable[Concatenate[Actor, P], A]:
        @wraps(service)
        def write(by: Actor, /, *args: P.args, **kwargs: P.kwargs) -> A:
            if by.writing:
                return service(by, *args, **kwargs)
            by.require(role)
            rows = [argument for argument in (*args, *kwargs.values()) if isinstance(argument, Model)]

            def act() -> A:
                for row in rows:
                    _reload(row, by.club)
                writer = replace(by, writing=True)
                answer = service(writer, *args, **kwargs)
                follow_up(writer)
                by.club.version += 1
                by.club.save(update_fields=["version"])
                for kind in sorted(_jobs_after_a_write):
                    jobs.enqueue(kind, str(by.club.pk))
                return answer

            try:
                with transaction.atomic():
                    lock_club(by.club)
                    return run_once(by.user, by.key, act)
            except RefusedError:
                for row in (by.club, *rows):  # the rollback does not reach the caller's objects
                    with suppress(ObjectDoesNotExist):
                        row.refresh_from_db()
                raise

        return write

    return decorate


def _reload(row: Model, club: Club) -> None:
    """The caller read this row before the lock was held, so another write may have changed it."""
    try:
        row.refresh_from_db(from_queryset=type(row)._default_manager.filter(club=club))
    except ObjectDoesNotExist:
        raise Http404 from None
