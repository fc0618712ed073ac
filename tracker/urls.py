"""Every route, gathered from each app's `urls`. A released API route or shared link is never taken away."""

from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from tracker.bankroll import urls as bankroll
from tracker.clubs import urls as clubs
from tracker.exports import urls as exports
from tracker.funds import urls as funds
from tracker.hands import urls as hands
from tracker.home import urls as home
from tracker.imports import urls as imports
from tracker.jobs.views import health
from tracker.ledger import urls as ledger
from tracker.mylink import urls as mylink
from tracker.nights import urls as nights
from tracker.schedule import urls as schedule
from tracker.settleup import urls as settleup
from tracker.stats import urls as stats
from tracker.tournaments import urls as tournaments
from tracker.web.errors import not_found, unexpected_error

APPS = (home, clubs, ledger, nights, tournaments, hands, funds, settleup, schedule, stats, mylink, imports, exports)


def _from_every_app(list_name: str) -> list[URLPattern | URLResolver]:
    return [route for app in APPS for route in getattr(app, list_name, [])]


# At the root, since a service worker can control only what lies below it.
service_worker = TemplateView.as_view(template_name="service-worker.js", content_type="text/javascript")

handler404 = not_found
handler500 = unexpected_error

api_routes: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("bankroll/", include(bankroll.api_routes)),
    *(route for app in APPS if hasattr(app, "router") for route in app.router.urls),
]

urlpatterns = [
    path("healthz", health, name="health"),
    path("service-worker.js", require_safe(service_worker), name="service-worker"),
    *_from_every_app("site_pages"),
    path("clubs/<int:club_id>/nights/<int:night_id>/", include(_from_every_app("night_pages"))),
    path("clubs/<int:club_id>/", include(_from_every_app("club_pages"))),
    path("bankroll/", include(bankroll.pages)),
    path("api/v1/", include(api_routes)),
]
