"""What the load and fault benchmarks share: the two kinds of site, and looking into one."""

import sys
from contextlib import suppress

import psutil

from tests.server import wait_for
from tests.stack import Embedded, Stack, missing_programs

SITES = {"embedded": Embedded, "stack": Stack}
_PENDING = """
from django.db.models import F
from tracker.jobs.models import Job
print(Job.objects.filter(asked__gt=F("done")).count())
"""


def chosen_sites(names):
    if unknown := set(names) - set(SITES):
        sys.exit(f"There is no site called {unknown.pop()}. Give embedded, stack or nothing.")
    if "stack" in (names or SITES) and missing_programs():
        sys.exit(f"The stack needs {', '.join(missing_programs())}.")
    return [(name, SITES[name]) for name in names or SITES]


def measure_sites(measure, names):
    """Start each named site in turn, and call `measure(name, site)`. Returns whether any missed its target."""
    met = []
    for name, kind in chosen_sites(names):
        with kind() as site:
            met.append(measure(name, site))
    return not all(met)


def family(site, name):
    """A service's process and its children."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(site.running[name].pid)
        return [process, *process.children(recursive=True)]
    return []


def in_shell(site, code):
    done = site.run("manage.py", "shell", "--verbosity", "0", "--command", code)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_for_jobs(site):
    wait_for(lambda: int(in_shell(site, _PENDING)) == 0, 180, 1)
