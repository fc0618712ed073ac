"""`homegame backup`"""

from argparse import Namespace
from pathlib import Path

from tracker.cli.database import open_site
from tracker.cli.terminal import UsageError, say


def run(args: Namespace) -> int:
    with open_site(thorough_check=True):
        from django.conf import settings

        from tracker.backups.automatic import site_has_data
        from tracker.backups.services import back_up

        if not site_has_data():
            raise UsageError(f"The site in {settings.DATA} is empty. Check HOMEGAME_DATA and DATABASE_URL.")
        try:
            back_up(Path(args.file))
        except OSError as error:
            raise UsageError(f"{args.file} cannot be written: {error.strerror}.") from None
    say(f"The whole site is in {args.file}. Keep it private: it holds the secret key.")
    return 0
