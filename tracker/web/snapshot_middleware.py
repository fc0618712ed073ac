"""The middleware that gives each GET one view of the database."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tracker.clubs.snapshots import snapshot


def read_in_snapshot(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """No page or API answer mixes what was there before a write or a job with what came after."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return get_response(request)
        _ = request.user.pk  # load the user first, since that deletes a session whose password has changed
        with snapshot():
            return get_response(request)

    return respond
