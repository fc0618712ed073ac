"""`homegame restore`"""

import os
from argparse import Namespace
from pathlib import Path

from tracker.cli.database import open_site
from tracker.cli.terminal import UsageError, say


def run(args: Namespace) -> int:
    with open_site():
        from django.conf import settings

        from tracker.backups import automatic
        from tracker.backups.services import restore
        from tracker.clubs.models import Club
        from tracker.jobs.services import release_all_leases

        def keep_what_is_there() -> None:
            if automatic.site_has_data():
                if not args.replace:
                    raise UsageError("There is a site here already. To replace all of it, add --replace.")
                say(f"The site as it was is in {automatic.take('before-restore')}.")

        try:
            key = restore(Path(args.file), keep_what_is_there)
        except OSError as error:
            raise UsageError(f"{error.filename or args.file} cannot be used: {error.strerror}.") from None
        release_all_leases()
        if key and key != settings.SECRET_KEY:
            if os.environ.get("HOMEGAME_SECRET_KEY"):
                say("HOMEGAME_SECRET_KEY is not the backup’s, so everyone is signed out, and old links will not work.")
            else:
                (settings.DATA / "secret-key").write_text(key)
        clubs = Club.objects.count()
    say(f"Restored, with {clubs} club{'s' * (clubs != 1)}. If the site is running, restart it.")
    return 0
