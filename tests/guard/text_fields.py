"""Every field that can hold text, classed by whether a link may show it. A new one fails a test until it is here.

A field with fixed choices needs no entry. For what is private, test_link_privacy.py plants a word and looks for it.
"""

# No link shows these, but for the exceptions in `SHOWN_ON`.
PRIVATE = {
    "jobs.Job": "error",
    "clubs.User": "password username email confirmed_email",
    "clubs.EmailChange": "old_email",
    "clubs.ApiToken": "name digest",
    "clubs.Club": "house_notes",
    "clubs.Alias": "name key site_ids",
    "clubs.Receipt": "key digest",
    "clubs.StoredResponse": "key digest body",
    "ledger.Entry": "note",  # also of a loan or a bet, and the reason for an undo
    "ledger.Remark": "text",
    "nights.Night": "note",
    "tournaments.Schedule": "name",
    "hands.Hand": "note",
    "settleup.Handle": "handle holder",
    "settleup.Mail": "about",
    "schedule.Series": "address",
    "schedule.ScheduledGame": "address",  # unless the host chooses to show it
    "imports.Source": "name",
    "imports.Booking": "sheet_name",
    "imports.Answer": "nickname",
    "imports.HandFile": "name",
    "imports.Task": "refusal",
    "bankroll.Upload": "name",
    "bankroll.Entry": "note place",
}

# The routes, by the start of their names, that show a private field to the one person whom it concerns.
SHOWN_ON = {
    "cost": ("my-link", "api-my-link"),  # an entry's note that says what a shared cost was for
    "clubs.User.username": ("reset-password",),  # their own, to sign in with
    "settleup.Handle.handle": ("my-link", "api-my-link"),  # of whoever that player pays
    "settleup.Handle.holder": ("my-link", "api-my-link"),
}

# Private too, but a planted word would break them. Each has a test of its own.
TESTED_APART = {
    "hands.Hand": "record nonce",  # hole cards, and the secret of a link
    "hands.HandInPlay": "record",
    "clubs.Invitation": "nonce",
    "nights.Night": "nonce",
    "stats.Season": "nonce",
    "schedule.Series": "nonce",
    "schedule.CalendarFeed": "nonce",
    "mylink.PlayerLink": "nonce",
}

# Private too, and in tables that no link may read at all.
NEVER_READ = {
    "imports.Source": "content choices",
    "imports.Booking": "kind fingerprint game_id",
    "imports.HandBatch": "problems encoding",
    "imports.HandFile": "content",
    "imports.Tally": "game_id nets repeated",
    "imports.Task": "answers new_people refused_field",
    "imports.FilePart": "content",
    "bankroll.Upload": "notes",
    "bankroll.Entry": "currency source",
    "bankroll.FormerClub": "player_ids",
    "bankroll.Limit": "currency",
    "bankroll.Summary": "key data",
}

# Names and facts that a link is there to show, and the program's own keys and sums, which hold nobody's words.
PUBLIC = {
    "jobs.Job": "kind key",
    "clubs.User": "name",
    "clubs.Club": "name currency locale time_zone house_rules chip_set",
    "clubs.Player": "name key",
    "clubs.Receipt": "answer_model",
    "ledger.Entry": "colours",
    "ledger.Fund": "name",
    "ledger.Levy": "excused",
    "funds.HighHand": "cards",
    "nights.Night": "house_rules turned game game_settings",
    "tournaments.Tournament": "levels shares recorded_prizes",
    "tournaments.Schedule": "levels",
    "tournaments.Step": "way",
    "tournaments.Revision": "added removed seat_order",
    "hands.Hand": "number origin game own_game_name fingerprint",
    "hands.OwnGame": "definition",  # with its note, which is a rule of the game
    "hands.GameCall": "definition for_one_hand",
    "settleup.Handle": "provider",
    "settleup.Plan": "terms rest changes",
    "settleup.Checkpoint": "options_digest",
    "schedule.Series": "place stakes note",
    "schedule.ScheduledGame": "place stakes note",
    "schedule.Answer": "guest",
    "schedule.Notice": "details",
    "stats.Season": "name formula",
    "stats.Award": "title",
    # The test rebuilds these after planting, so a private word that is copied into them is found.
    "stats.Progress": "merges choices",
    "stats.Digest": "mark game pot hands recap",
    "stats.Result": "facts marks",
    "stats.Report": "scope data rivals",
    "stats.PlayerReport": "data",
}


def fields_in(group):
    return [f"{model}.{name}" for model, names in group.items() for name in names.split()]
