from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from tracker.clubs import accounts, house_rules, leaving, scale, services
from tracker.clubs.forms import ChipSetForm, ClubForm, DigitsForm, HouseRulesForm, MemberForm
from tracker.clubs.models import Invitation, Role
from tracker.clubs.writes import Actor
from tracker.web.pages import club_view, form_key, form_page, posted, refusals_on, render_page, user_of


@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    memberships = list(user_of(request).memberships.select_related("club"))
    if not memberships:
        return redirect("new-club")
    if len(memberships) == 1:
        return redirect("club-home", memberships[0].club_id)
    return render_page(request, None, "clubs/home.html", {"memberships": memberships})


@login_required
@form_page
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            currency = form.cleaned_data["currency"]
            club = services.create_club(user_of(request), currency, form.settings(), form_key(request))
            return redirect("club-home", club.pk)
    return render_page(request, None, "clubs/new.html", {"form": form})


@club_view(get=Role.OWNER, post=Role.OWNER)
def settings(request: HttpRequest, by: Actor) -> HttpResponse:
    form = ClubForm(posted(request), by.club)
    if form.is_valid():
        with refusals_on(form):
            services.change_settings(by, form.settings())
            messages.success(request, "Saved. Nights that have begun keep the stakes that they began with.")
            return redirect("club", by.club.pk)
    return render_page(request, by, "clubs/settings.html", {"form": form})


@club_view(get=Role.OWNER, post=Role.OWNER)
def decimals(request: HttpRequest, by: Actor) -> HttpResponse:
    form = DigitsForm(posted(request), scale.Decimals.of(by.club))
    if form.is_valid():
        with refusals_on(form):
            club = scale.confirm_digits(by, form.cleaned_data["digits"])
            messages.success(request, f"Saved. The usual buy-in is {club.unit.show(club.buy_in)}.")
            return redirect("club", club.pk)
    return render_page(request, by, "clubs/decimals.html", {"form": form})


@club_view(get=Role.OWNER, post=Role.OWNER)
def chips(request: HttpRequest, by: Actor) -> HttpResponse:
    form = ChipSetForm(posted(request), by.club)
    if form.is_valid():
        with refusals_on(form):
            services.change_chip_set(by, form.chips)
            return redirect("club", by.club.pk)
    return render_page(request, by, "clubs/chips.html", {"form": form})


@club_view(get=Role.MEMBER, post=Role.OWNER)
def rules(request: HttpRequest, by: Actor) -> HttpResponse:
    form = HouseRulesForm(posted(request), by.club)
    if form.is_valid():
        with refusals_on(form):
            notes = form.cleaned_data.pop("notes")
            services.change_house_rules(by, form.cleaned_data, notes)
            messages.success(request, "Saved. Nights that have begun keep the rules that they began with.")
            return redirect("house-rules", by.club.pk)
    return render_page(
        request, by, "clubs/rules.html", {"form": form, "lines": house_rules.explained(by.club.house_rules)}
    )


def invitation_link(request: HttpRequest, invitation: Invitation) -> str:
    return request.build_absolute_uri(reverse("join", args=[invitation.token]))


@club_view(get=Role.MEMBER, post=Role.OWNER)
def club(request: HttpRequest, by: Actor) -> HttpResponse:
    form = MemberForm(posted(request), by.club)
    if form.is_valid():
        with refusals_on(form):
            services.invite(by, **form.cleaned_data)
            return redirect(reverse("club", args=[by.club.pk]) + "#invite")
    invitations = accounts.open_invitations().filter(club=by.club).select_related("player") if by.owns else []
    context = {
        "form": form,
        "members": by.club.memberships.select_related("user", "player"),
        "invitations": invitations,
    }
    return render_page(request, by, "clubs/club.html", context)


@club_view(post=Role.OWNER)
def revoke_invitation(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    services.revoke(by, get_object_or_404(by.club.invitations, pk=pk))
    messages.success(request, "The link no longer works.")
    return redirect("club", by.club.pk)


@club_view(get=Role.OWNER, post=Role.OWNER)
def member(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    member = get_object_or_404(by.club.memberships, pk=pk)
    form = MemberForm(posted(request), by.club, member)
    if form.is_valid():
        with refusals_on(form):
            services.change_member(by, member, **form.cleaned_data)
            return redirect("club", by.club.pk)
    return render_page(request, by, "clubs/member.html", {"form": form, "member": member})


@club_view(post=Role.OWNER)
def remove_member(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    member = get_object_or_404(by.club.memberships, pk=pk)
    user = member.user
    services.remove_member(by, member)
    messages.success(request, f"{user} can no longer see the club. Their results and balance stay.")
    return redirect("home") if user == by.user else redirect("club", by.club.pk)


@club_view(post=Role.MEMBER)
def leave(request: HttpRequest, by: Actor) -> HttpResponse:
    leaving.leave(by)
    messages.success(request, f"You have left {by.club}.")
    return redirect("account")
