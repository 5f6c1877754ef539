"""The journal, and a campaign as a file."""

from uuid import uuid4

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from campaign.services.access import Access
from campaign.services.history import exports, imports
from campaign.services.referee import rewind as rewinds
from campaign.services.referee.undo import undoable
from campaign.services.uploads import LARGEST_EXPORT, read_upload
from campaign.web.accounts.sessions import signed_in
from campaign.web.referee.guards import member_view, referee_view
from campaign.web.refusals import sentence
from tabletop.errors import InputError

_JOURNAL_PAGE = 40


class _Import(forms.Form):
    file = forms.FileField(
        label="Campaign file", label_suffix="", help_text="Downloaded from History. Its name ends in .json.gz."
    )
    same_dice = forms.BooleanField(
        required=False,
        label="Keep the original's dice",
        label_suffix="",
        help_text="Only to replay it exactly. If the original played on, its players may know them. This is logged.",
    )
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)


@referee_view
@require_safe
def history(request: HttpRequest, access: Access) -> HttpResponse:
    context: dict[str, object] = {"access": access, "turns": range(access.campaign.turn, 0, -1)}
    if access.sees_all:
        context["page"] = Paginator(rewinds.journal(access), _JOURNAL_PAGE).get_page(request.GET.get("page"))
        context["undoable"] = undoable(access.campaign)
    return render(request, "referee/history.html", context)


@member_view
@require_POST
def export(request: HttpRequest, access: Access) -> HttpResponse:
    """A POST, since in a blind campaign it is announced."""
    content = exports.export_campaign(access)
    disposition = content_disposition_header(as_attachment=True, filename=exports.export_name(access.campaign))
    return HttpResponse(content, content_type="application/gzip", headers={"Content-Disposition": disposition})


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = _Import(request.POST, request.FILES) if request.method == "POST" else _Import()
    if form.is_valid():
        user, file = signed_in(request), form.cleaned_data["file"]
        try:
            raw = read_upload(user, file, LARGEST_EXPORT)
            campaign = imports.import_campaign(
                user, raw, file.name, token=form.cleaned_data["token"], same_dice=form.cleaned_data["same_dice"]
            )
        except InputError as error:
            form.add_error("file", sentence(error))
        else:
            messages.success(request, f"{campaign} is here, at turn {campaign.turn}.")
            return redirect("referee:desk" if campaign.has_ended else "referee:seats", campaign.slug)
    return render(request, "referee/import.html", {"form": form})
