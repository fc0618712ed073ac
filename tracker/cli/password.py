"""`homegame password`"""

from argparse import Namespace

from django.conf import settings

from tracker.cli.database import open_site
from tracker.cli.terminal import UsageError, say
from tracker.clubs.names import name_key


def run(args: Namespace) -> int:
    with open_site():
        from tracker.clubs import password_resets

        accounts = password_resets.with_passwords().order_by("username")
        user = accounts.filter(username=name_key(args.username)).first()
        if user is None:
            there = ", ".join(accounts.values_list("username", flat=True)) or "none"
            raise UsageError(f"There is no account called {args.username}. The accounts here: {there}.")
        say(f"This link lets {user} choose a new password. It works once, for {password_resets.hours()} hours:")
        say(f"  {settings.SITE_URL or 'http://127.0.0.1:8000'}{password_resets.link_path(user)}")
        if not settings.SITE_URL:
            say("If the site is at another address, change the start of the link, or set HOMEGAME_URL.")
    return 0
