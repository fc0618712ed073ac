from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found, server_error


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": "There is no such route. They are listed at /api/v1/schema/."}, status=404)
    return page_not_found(request, exception)


def unexpected_error(request: HttpRequest) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        detail = "Something went wrong. A change is saved whole or not at all. The server’s log has the cause."
        return JsonResponse({"detail": detail}, status=500)
    return server_error(request)
