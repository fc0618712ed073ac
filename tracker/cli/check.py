"""`homegame check`"""

from argparse import Namespace

from tracker.cli.database import open_site
from tracker.cli.terminal import say


def run(args: Namespace) -> int:
    with open_site():
        from tracker.backups import audit
        from tracker.backups.databases import snapshot
        from tracker.clubs.models import Club

        if args.rebuild:
            for club in Club.objects.all():
                audit.ask_for_rebuild(club)
            say("Every club’s stats will be built again, by the running site or when it next starts.")
            return 0
        with snapshot():
            found, clubs = list(audit.database_faults()), list(Club.objects.all())
            for club in clubs:
                found += [f"{club}: {fault}" for fault in audit.club_faults(club)]
                if audit.is_behind(club):
                    say(f"{club}: a job has still to update its plan or its stats, so those were not all checked.")
    for fault in found:
        say(fault)
    counted = f"{len(found)} fault{'s' * (len(found) != 1)}" if found else "No fault"
    say(f"{counted} in {len(clubs)} club{'s' * (len(clubs) != 1)}.")
    return int(bool(found))
