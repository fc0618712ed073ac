from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs import password_resets
from tracker.clubs.errors import RefusedError
from tracker.clubs.forms import ForgotForm, NewPasswordForm
from tracker.web.pages import form_page, posted, refusals_on, render_page


@form_page
def forgot(request: HttpRequest) -> HttpResponse:
    form = ForgotForm(posted(request))
    if password_resets.by_email() and form.is_valid():
        password_resets.ask(form.cleaned_data["who"])
        messages.success(request, "If that account has a confirmed email address, a link is on its way there.")
        return redirect("sign-in")
    return render_page(request, None, "clubs/forgot.html", {"form": form, "by_email": password_resets.by_email()})


@form_page
def reset(request: HttpRequest, token: str) -> HttpResponse:
    try:
        user = password_resets.whose(token)
    except RefusedError as refusal:
        return render_page(request, None, "clubs/refused.html", {"refusal": refusal}, status=404)
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            password_resets.set_password(token, form.cleaned_data["password"])
            messages.success(request, "Your password is changed. Sign in with it.")
            return redirect("sign-in")
    about = f"For {user.username}. This signs every device out, and revokes the account’s API tokens."
    return render_page(
        request, None, "forms/page.html", {"form": form, "title": "A new password", "about": about, "button": "Save"}
    )
