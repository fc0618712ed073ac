"""The API loses nothing that the released schema offers."""

import copy
import json

from tests.frozen.samples import HERE


def offered(schema):
    """Everything that a program could rely on, and everything that it must send."""
    offers, demands = set(), set()

    def walk(shape, at, sent):
        if "$ref" in shape:
            return walk(schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]], at, sent)
        offers.update((*at, "is", kind) for kind in [shape.get("type")] if kind)
        offers.update((*at, "can be", value) for value in shape.get("enum", ()))
        (demands if sent else offers).update((*at, "always has", name) for name in shape.get("required", ()))
        for name, inner in shape.get("properties", {}).items():
            walk(inner, (*at, name), sent)
        for inner in (*shape.get("allOf", ()), *shape.get("oneOf", ())):
            walk(inner, at, sent)
        if "items" in shape:
            walk(shape["items"], (*at, "[]"), sent)

    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            offers.add((path, method))
            for each in route.get("parameters", ()):
                walk(each["schema"], (path, method, "?", each["name"]), True)
                demands.update([(path, method, "always has", each["name"])] * each.get("required", False))
            for part, body in {"sends": route.get("requestBody", {}), **route["responses"]}.items():
                for kind, content in body.get("content", {}).items():
                    walk(content["schema"], (path, method, part, kind), part == "sends")
    return offers, demands


def breaks(old, new):
    (had, asked), (has, asks) = offered(old), offered(new)
    old_places = {each[:-2] for each in had} | {each[:2] for each in had}
    return sorted(had - has, key=str) + sorted(each for each in asks - asked if each[:-2] in old_places)


def test_no_route_or_field_is_taken_away_and_none_becomes_required(db, client):
    released = json.loads((HERE / "openapi.json").read_text("utf-8"))
    assert breaks(released, client.get("/api/v1/schema/?format=json").json()) == []

    worse = copy.deepcopy(released)
    del worse["paths"]["/api/v1/clubs/{club_id}/plan/"], worse["components"]["schemas"]["Payment"]["properties"]["at"]
    worse["components"]["schemas"]["BuyInRequest"]["required"] = ["amount"]
    found = str(breaks(released, worse))
    assert all(each in found for each in ("/plan/', 'get')", "'at', 'is', 'string'", "'always has', 'amount'"))
