"""Every route, as owner, scorer, member, member of another club and stranger. The table is in guard/routes.py."""

import pytest
from django.forms import Form, ModelChoiceField
from django.test import override_settings
from django.urls import URLResolver, get_resolver, reverse
from rest_framework.serializers import RelatedField, Serializer

from tests.guard.roles import ANYONE, MEMBER
from tests.guard.routes import METHODS, WORLD_SETTINGS, api, ask, best, build, changed, leaves, pages, route_of
from tests.story import Story
from tracker.clubs.models import Role
from tracker.web.api import ClubRowField

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def shared_world(module_db):
    with override_settings(**WORLD_SETTINGS):
        yield build(Story())


@pytest.fixture
def world(shared_world):
    shared_world.clients.clear()  # their sessions were rolled back with the last test
    return shared_world


@pytest.fixture
def twin(world):
    """A second club like the world, whose owners are the first one's members."""
    twin = build(Story())
    for role in MEMBER:
        twin.story.club.memberships.create(user=world.users[role], role=Role.OWNER)
    return twin


def side_by_side(world, twin):
    return zip(pages(world) + api(world), pages(twin) + api(twin), strict=True)


def refusal_for(role, path):
    if role == "scorer" and path.endswith("/settle-up/"):
        return 422  # the form comes back, with whose payment it is
    if role == "stranger":
        return 401 if path.startswith("/api/") else 302
    return 404 if role == "outsider" or "/tokens/" in path or "/bankroll/" in path else 403


@pytest.mark.slow
@pytest.mark.parametrize("routes", [pages, api])
@pytest.mark.parametrize("role", sorted(ANYONE))
def test_who_may_do_what(world, role, routes):
    for method, path, allowed, data in routes(world):
        answer, wrote = ask(world, role, method, path, data)
        to_sign_in = answer.get("Location", "").startswith("/sign-in/?next=")
        if role in allowed:
            assert (answer.status_code < 400, to_sign_in) == (True, False), (method, path, answer.status_code)
            reaches = f"/clubs/{world.club}/" in path or (path.endswith("/delete/") and role in MEMBER)
            reaches = reaches or path.startswith("/g/")  # a game's link takes answers
            assert wrote == (method != "GET" and reaches and "/calculat" not in path), (method, path)
        else:
            assert (answer.status_code, wrote) == (refusal_for(role, path), False), (method, path)
            assert to_sign_in == (answer.status_code == 302), (method, path)


def test_another_clubs_rows_cannot_be_reached_through_your_own_club(world):
    for method, path, _, data in pages(world) + api(world):
        if "club_id" in (ids := route_of(path).kwargs) and ids.keys() & {"pk", "night_id"}:
            borrowed = path.replace(f"/clubs/{world.club}/", f"/clubs/{world.other.club.pk}/")
            assert ask(world, "outsider", method, borrowed, data)[0].status_code == 404, (method, path)


@pytest.mark.slow
def test_no_one_id_in_a_path_can_be_another_clubs(world, twin):
    """Even for someone who owns both clubs."""
    tried = 0
    for (method, path, allowed, data), (_, theirs, _, _) in side_by_side(world, twin):
        ours, others = route_of(path).kwargs, route_of(theirs).kwargs
        for name in ours.keys() & {"pk", "night_id"} if "club_id" in ours else ():
            borrowed = reverse(route_of(path).url_name, kwargs=ours | {name: others[name]})
            answer, wrote = ask(world, best(allowed), method, borrowed, data)
            assert (answer.status_code, wrote) == (404, False), (method, path, name)
            tried += 1
    assert tried > 150


@pytest.mark.slow
def test_no_one_id_in_a_body_can_be_another_clubs(world, twin):
    """The two clubs were built alike, so whatever number differs between their requests is an id."""
    tried = 0
    for (method, path, allowed, data), (_, _, _, theirs) in side_by_side(world, twin):
        if method == "GET" or not isinstance(data, dict):
            continue
        for place, other in leaves(theirs):
            if isinstance(other, int) and dict(leaves(data)).get(place, other) != other:
                answer, wrote = ask(world, best(allowed), method, path, changed(data, place, other))
                assert (answer.status_code in (400, 404, 409, 422), wrote) == (True, False), (method, path, place)
                tried += 1
    assert tried > 50


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_no_field_that_the_table_does_not_send_can_look_outside_the_club():
    assert get_resolver().url_patterns  # so that every serializer and form is loaded
    kinds = [each for each in subclasses(Serializer) + subclasses(Form) if each.__module__.startswith("tracker.")]
    declared = [each.base_fields if issubclass(each, Form) else each._declared_fields for each in kinds]
    fields = [getattr(field, "child", field) for each in declared for field in each.values()]
    related = [field for field in fields if isinstance(field, RelatedField | ModelChoiceField)]
    assert {type(field) for field in related} == {ClubRowField}


def route_names(patterns):
    for pattern in patterns:
        yield from route_names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


@pytest.mark.slow
def test_the_tables_above_leave_out_no_route_and_no_method(world):
    rows = pages(world) + api(world)
    listed = {(method, route_of(path).url_name) for method, path, _, _ in rows}
    paths = {route_of(path).url_name: path for _, path, _, _ in rows}
    assert set(paths) == set(route_names(get_resolver().url_patterns))
    for name, path in paths.items():
        for method in METHODS:
            if (method, name) not in listed:
                assert ask(world, "owner", method, path, {})[0].status_code == 405, (method, path)


def test_options_is_no_server_error_on_a_route_that_takes_put(world):
    for path in (path for method, path, _, _ in api(world) if method == "PUT"):
        assert ask(world, "owner", "OPTIONS", path, {})[0].status_code == 405, path
