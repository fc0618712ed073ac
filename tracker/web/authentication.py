from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from tracker.clubs.accounts import token_digest
from tracker.clubs.models import ApiToken, User


class BearerToken(TokenAuthentication):
    """DRF's own tokens are stored in the clear. These are stored as hashes."""

    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.select_related("user").filter(digest=token_digest(key)).first()
        if token is None:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        return token.user, token
