"""Describes what hosts and programs rely on: flags, settings, page addresses and the library's public names."""

import dataclasses
import enum
import inspect
import json
import re
import subprocess
import sys
from argparse import ArgumentParser, _SubParsersAction
from contextlib import suppress
from importlib import import_module
from unittest import mock

from tests.server import environment

PUBLIC_MODULES = ("games", "games.formats")
DOCUMENTED_PATHS = (
    "games.errors.HandError",
    "games.errors.IllegalError",
    "games.errors.MalformedError",
    "games.errors.UndecidedError",
    "games.formats.read_hands",
    "tracker.celery.app",
    "tracker.cli.main",
    "tracker.settings",
)
# The settings are only loaded, so nothing connects to these addresses.
SETTINGS = {
    "HOMEGAME_DATA": "made-up-folder",
    "HOMEGAME_HOSTS": "one.example,two.example",
    "HOMEGAME_SECRET_KEY": "made-up-key",
    "HOMEGAME_DEBUG": "1",
    "DATABASE_URL": "postgres://ana:made-up@db.example/made_up",
    "CELERY_BROKER_URL": "redis://redis.example:6379/0",
    "HOMEGAME_EMAIL_URL": "smtp+tls://ana:made-up@mail.example:2525",
    "HOMEGAME_EMAIL_FROM": "club@made-up.example",
    "HOMEGAME_URL": "https://poker.example",
    "HOMEGAME_PROXY": "192.0.2.1",
    "HOMEGAME_RATE_LIMITS": "off",
    "HOMEGAME_WEB_ONLY": "1",
}
_LOAD_SETTINGS = """
import importlib, json, os, sys

def load():
    for name in [name for name in sys.modules if name.partition(".")[0] == "tracker"]:
        del sys.modules[name]
    return {name: value for name, value in vars(importlib.import_module("tracker.settings")).items() if name.isupper()}

changes, before = {}, load()
for variable, value in json.loads(sys.argv[1]).items():
    os.environ[variable] = value
    after = load()
    changes[variable] = {name: value for name, value in after.items() if value != before.get(name)}
    before = after
print(json.dumps(changes, default=str))
"""


def setting_effects(variables, folder):
    """Set the variables one after another, and give the Django settings that each one changes."""
    env = {name: value for name, value in environment(folder).items() if name not in variables}
    command = [sys.executable, "-c", _LOAD_SETTINGS, json.dumps(variables)]
    return json.loads(subprocess.check_output(command, env=env | {"HOMEGAME_DATA": "first"}, cwd=folder))


def command_arguments():
    """For each command, its flags by name and its positional arguments by place."""
    from tracker.cli import main

    with (
        mock.patch.object(ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit) as parse,
        suppress(SystemExit),
    ):
        main([])
    (commands,) = (action for action in parse.call_args.args[0]._actions if isinstance(action, _SubParsersAction))
    return {name: _arguments(parser._actions) for name, parser in commands.choices.items()}


def _arguments(actions):
    positional = [action for action in actions if not action.option_strings]
    named = {f"positional {place}": action for place, action in enumerate(positional, 1)}
    named |= {flag: action for action in actions for flag in action.option_strings if action.dest != "help"}
    return {
        name: {
            "values": action.nargs,
            "required": action.required,
            "repeats": "Append" in type(action).__name__,
            "default": action.default,
            "choices": dict.fromkeys(action.choices or (), True),
        }
        for name, action in named.items()
    }


def page_patterns():
    """Every address outside the API, such as "/n/<str:token>/". Django must be set up."""
    from django.urls import get_resolver

    def walk(patterns, start):
        for each in patterns:
            route = start + str(each.pattern)
            yield from walk(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]

    return [route for route in walk(get_resolver().url_patterns, "/") if not route.startswith("/api/")]


def example_path(pattern):
    values = {"kind": "csv", "table": "nights", "token": "made.up"}
    return re.sub(r"<\w+:(\w+)>", lambda match: values.get(match[1], "999999"), pattern)


def public_names():
    modules = {name: import_module(name) for name in PUBLIC_MODULES}
    public = {f"{path}.{name}": getattr(module, name) for path, module in modules.items() for name in module.__all__}
    return {
        name: _describe_class(value, public) if inspect.isclass(value) else {"parameters": _parameters(value)}
        for name, value in public.items()
    }


def _parameters(function):
    """Only plain defaults are recorded, since the repr of an object may change."""
    found = []
    for each in inspect.signature(function).parameters.values():
        optional = each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        default = {"default": each.default} if type(each.default) in (int, str, bool, type(None)) else {}
        found.append({"name": each.name, "kind": each.kind.name.lower(), "optional": optional} | default)
    return found


def _describe_class(cls, public):
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] == "games"]
    bases = [name for name, other in public.items() if other is not cls and other in cls.__mro__]
    bases += [base.__name__ for base in cls.__mro__ if base.__module__ == "builtins" and base is not object]
    if issubclass(cls, enum.Enum):
        return {"bases": bases, "members": {member.name: member.value for member in cls}}
    fields = [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    fields = [name for name in getattr(cls, "_fields", fields) if not name.startswith("_")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names = sorted(name for name in {*names, *_instance_attributes(cls)} if not name.startswith("_"))
    methods = {name: _parameters(getattr(cls, name)) for name in names if inspect.isroutine(getattr(cls, name, None))}
    described = {"bases": bases, "fields": fields, "attributes": [n for n in names if n not in methods]}
    with suppress(ValueError):  # an exception with no constructor of its own has no signature
        described["parameters"] = _parameters(cls)
    return described | {"methods": methods}


def _instance_attributes(cls):
    from games import Blinds, Hand, HandError, Holdem

    if cls is Hand:
        return vars(Hand(Holdem(), {"Ann": 20, "Bob": 20}, Blinds(1, 2)))
    return vars(cls("Made up")) if issubclass(cls, HandError) else ()
