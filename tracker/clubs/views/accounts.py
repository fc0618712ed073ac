from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from tracker.clubs import accounts, joining, leaving
from tracker.clubs.errors import RefusedError
from tracker.clubs.forms import ChangePasswordForm, EmailForm, JoinForm, NameForm, PasswordForm, SignUpForm
from tracker.clubs.models import User
from tracker.clubs.snapshots import after_snapshot
from tracker.web.forms import Form
from tracker.web.pages import form_page, posted, refusals_on, render_page, user_of

BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignIn(LoginView):
    template_name = "clubs/sign_in.html"
    http_method_names = ["get", "head", "post"]

    def site_is_new(self) -> bool:
        return accounts.site_is_new()


@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    try:
        invitation = accounts.find_invitation(token)
    except RefusedError as refusal:
        return render_page(request, None, "clubs/refused.html", {"refusal": refusal}, status=404)
    user, players = user_of(request), joining.claimable_players(invitation)
    form = (
        JoinForm(posted(request), players, user.name) if user.is_authenticated else SignUpForm(posted(request), players)
    )
    if form.is_valid():
        with refusals_on(form):
            if user.is_authenticated:
                accounts.accept(user, invitation, **form.cleaned_data)
            else:
                login(request, accounts.sign_up(invitation, **form.cleaned_data), BACKEND)
            return redirect("club-home", invitation.club_id) if invitation.club_id else redirect("home")
    return render_page(request, None, "clubs/join.html", {"form": form, "invitation": invitation})


def demo_signer() -> Signer:
    return Signer(salt="demo", sep=".")


@require_safe
def demo(request: HttpRequest, token: str) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    try:
        user = get_object_or_404(User, username=demo_signer().unsign(token))
    except BadSignature:
        raise Http404 from None
    after_snapshot(lambda: login(request, user, BACKEND))
    return redirect("home")


@login_required
@form_page
def account(request: HttpRequest) -> HttpResponse:
    user, form, secret = user_of(request), NameForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            secret, form = accounts.issue_token(user, form.cleaned_data["name"]), NameForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.all(), "memberships": user.memberships.all()}
    site = {"sends_email": settings.SENDS_EMAIL}
    return render_page(request, None, "clubs/account.html", context | site, status=200 if secret else None)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    accounts.revoke_token(get_object_or_404(user_of(request).tokens, pk=pk))
    messages.success(request, "The token no longer works.")
    return redirect("account")


@login_required
@form_page
def password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = ChangePasswordForm(user, posted(request))
    if form.is_valid():
        revoke_tokens = form.cleaned_data.get("revoke_tokens", False)
        accounts.change_password(user, form.cleaned_data["new_password1"], revoke_tokens)
        update_session_auth_hash(request, user)
        if revoke_tokens:
            messages.success(request, "Your password is changed, and your API tokens are revoked.")
        else:
            messages.success(request, "Your password is changed.")
        return redirect("account")
    return render_page(
        request,
        None,
        "forms/page.html",
        {"form": form, "title": "Change your password", "button": "Change", "back": reverse("account")},
    )


@login_required
@form_page
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = (PasswordForm if user.has_usable_password() else Form)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            leaving.delete_account(user, form.cleaned_data.get("password", ""))
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("sign-in")
    return render_page(request, None, "clubs/delete_account.html", {"form": form})


@login_required
@form_page
def email(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    initial = {name: getattr(user, name) for name in ("email", "wants_summaries", "wants_reminders")}
    form = EmailForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            accounts.change_email(user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("account")
    about = "" if settings.SENDS_EMAIL else "This site is not set up to send email, so none will come for now."
    return render_page(
        request,
        None,
        "forms/page.html",
        {"form": form, "title": "Emails", "about": about, "button": "Save", "back": reverse("account")},
    )


@csrf_exempt  # the token is the proof, and mail programs post here with nothing else
@form_page
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (user := accounts.unsubscriber(token)) is None:
        raise Http404
    if request.method == "POST":
        accounts.change_email(user, user.email, False, False)
    return render_page(request, None, "clubs/unsubscribe.html", {"off": request.method == "POST"}, status=200)
