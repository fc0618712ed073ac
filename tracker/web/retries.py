"""Answering an API write that is sent again with its Idempotency-Key.

`tracker.clubs.writes.run_once` makes sure that the write is done once. But a view looks its rows up before it calls
the service, and the first request may have removed them, so the response is stored as well.
"""

import json
from datetime import timedelta

from django.utils import timezone
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response

from tracker.clubs.models import Receipt, StoredResponse, User
from tracker.clubs.writes import IdempotencyKey

KEPT_FOR = timedelta(days=1)


def store_response(user: User, key: IdempotencyKey, response: Response) -> None:
    StoredResponse.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    body = JSONRenderer().render(response.data).decode()
    stored = StoredResponse(user=user, key=key.text, digest=key.digest, status=response.status_code, body=body)
    StoredResponse.objects.bulk_create([stored], ignore_conflicts=True)  # of two sent at once, the first is kept


def stored_response(user: User, key: IdempotencyKey) -> Response | None:
    stored = StoredResponse.objects.filter(user=user, key=key.text, digest=key.digest).first()
    if stored is None:
        return None
    return Response(json.loads(stored.body) if stored.body else None, status=stored.status)


def response_from_receipt(user: User, key: IdempotencyKey, method: str | None) -> Response | None:
    """For a retry whose row is gone and whose response is not stored: it has expired, or is still being written."""
    receipt = Receipt.objects.filter(user=user, key=key.text, digest=key.digest).first()
    if receipt is None:
        return None
    if method == "DELETE" or not receipt.answer_model:
        return Response(status=204)
    return Response({"detail": "That was done already."}, status=409)
