"""Adds error responses, path parameters, the Idempotency-Key header and tags to the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

_ERROR_RESPONSES = {
    "400": "Bad input, by field; or with `detail`, a body that cannot be read. Nothing was written.",
    "401": "No valid token.",
    "403": "Your role is too low.",
    "404": "No such thing, or another club's.",
    "409": "Things have moved on; `detail` says how.",
    "413": "The body is too large.",
    "429": "Too many requests. `Retry-After` gives the seconds to wait.",
}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            statuses = [status for status in _ERROR_RESPONSES if self.method != "GET" or status != "413"]
            operation["responses"] |= {status: {"description": _ERROR_RESPONSES[status]} for status in statuses}
        return operation

    def get_override_parameters(self) -> list[Any]:
        ids = [name for name in ("club_id", "night_id") if f"{{{name}}}" in self.path]
        parameters = [OpenApiParameter(name, int, OpenApiParameter.PATH) for name in ids]
        if self.method != "GET":
            about = "Any unique text of up to 200 characters. The same request with the same key is done only once."
            parameters.append(OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=about))
        return parameters

    def get_tags(self) -> list[str]:
        return [str(getattr(self.view, "basename", "api")).removeprefix("api-")]
