"""Who may use a route, for the table of routes. A row of the table is (method, path, roles, data)."""

OWNER = {"owner"}
SCORER = OWNER | {"scorer"}
MEMBER = SCORER | {"member"}
SIGNED_IN = MEMBER | {"outsider"}  # the outsider owns another club
ANYONE = SIGNED_IN | {"stranger"}  # the stranger is not signed in
SIDES = {"owner", "member"}  # the two sides of a debt: Ana and Meg, who both have accounts


def form(path, readers, writers, data):
    """The two rows of a page with a form. `data` is valid for it, or is a function that returns an upload."""
    return [("GET", path, readers, None), ("POST", path, writers, data)]
