"""`homegame check`"""

from argparse import Namespace

from tracker.cli.database import DamagedDatabaseError, open_site
from tracker.cli.terminal import counted, say


def run(args: Namespace) -> int:
    try:
        return _check(args.rebuild)
    except DamagedDatabaseError as damage:
        if args.rebuild:
            raise
        say(str(damage))
        return 1


def _check(rebuild: bool) -> int:
    with open_site(thorough_check=True):
        from tracker.backups import audit
        from tracker.bankroll.scale import scale_notices
        from tracker.clubs.models import Club
        from tracker.clubs.snapshots import snapshot

        if rebuild:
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
            for notice in scale_notices():
                say(notice)
    for fault in found:
        say(fault)
    say(f"{counted(len(found), 'fault') if found else 'No fault'} in {counted(len(clubs), 'club')}.")
    return 1 if found else 0
