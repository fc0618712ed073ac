"""Settings, page addresses and the library's public names stay. A later release may only add to them."""

import pkgutil

import pytest
from django.urls import is_valid_path

from tests.frozen.interface import example_path, public_names, setting_effects
from tests.frozen.samples import FULL_SAMPLES, missing, sample_name


@pytest.fixture(params=FULL_SAMPLES, ids=sample_name)
def released(request):
    return request.param.read("interface.json")


def test_every_setting_still_has_its_effect(released, tmp_path):
    settings = released["settings"]
    effects = setting_effects({variable: each["value"] for variable, each in settings.items()}, tmp_path)
    assert [variable for variable, changes in effects.items() if not changes] == []
    assert missing({variable: each["sets"] for variable, each in settings.items()}, effects) == []
    assert (tmp_path / settings["HOMEGAME_DATA"]["value"]).is_dir()


def test_every_page_address_still_leads_somewhere(released):
    """A page that has moved can keep its old address as a redirect."""
    assert [pattern for pattern in released["pages"] if not is_valid_path(example_path(pattern))] == []


def test_documented_module_paths_can_be_imported(released):
    for path in released["paths"]:
        pkgutil.resolve_name(path)


def test_public_names_keep_their_signatures_fields_and_methods(released):
    now = public_names()
    assert sorted(released["names"].keys() - now.keys()) == []
    assert [f"{name}: {fault}" for name, old in released["names"].items() for fault in breaks(old, now[name])] == []


def test_a_call_may_gain_only_optional_parameters_at_its_end():
    def parameters(*names):
        """A name that ends in = is optional."""
        return [{"name": n.rstrip("="), "kind": "positional_or_keyword", "optional": n.endswith("=")} for n in names]

    old = parameters("a", "b=")
    for allowed in (("a", "b="), ("a", "b=", "c="), ("a=", "b=")):
        assert list(call_breaks(old, parameters(*allowed))) == []
    for broken in (("a",), ("a", "b"), ("b=", "a="), ("a", "c=", "b="), ("a", "b=", "c"), ("x", "b=")):
        assert list(call_breaks(old, parameters(*broken))) != []


def breaks(old, new):
    """Each way in which code that used `old` could fail with `new`."""
    for part in ("bases", "attributes"):
        yield from (f"has lost {name}" for name in old.get(part, ()) if name not in new.get(part, ()))
    for part in ("fields", "members"):
        had, has = list(old.get(part, ())), list(new.get(part, ()))
        if has[: len(had)] != had:
            yield f"its {part} were {had}, and are {has}"
    yield from missing(old.get("members", {}), new.get("members", {}))
    if "parameters" in old:
        yield from call_breaks(old["parameters"], new.get("parameters", []))
    for method, parameters in old.get("methods", {}).items():
        if method in new.get("methods", {}):
            yield from (f"{method}() {fault}" for fault in call_breaks(parameters, new["methods"][method]))
        else:
            yield f"has lost {method}()"


def call_breaks(old, new):
    now = {each["name"]: (place, each) for place, each in enumerate(new)}
    for place, was in enumerate(old):
        name = was["name"]
        new_place, parameter = now.pop(name, (None, None))
        if parameter is None:
            yield f"has lost the parameter {name}"
        elif was["kind"] not in ("keyword_only", "var_keyword") and new_place != place:
            yield f"has moved {name}"
        elif parameter["kind"] not in (was["kind"], "positional_or_keyword"):
            yield f"takes {name} in another way"
        elif was["optional"] and not parameter["optional"]:
            yield f"now requires {name}"
        elif "default" in was and parameter.get("default", ...) != was["default"]:
            yield f"has another default for {name}"
    yield from (f"now requires {name}" for name, (_, parameter) in now.items() if not parameter["optional"])
