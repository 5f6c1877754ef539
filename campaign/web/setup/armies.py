"""A club's own armies, taken into a draft from a troop spreadsheet (C29)."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.models.drafts import CampaignDraft
from campaign.services.ground.troop_sheets import read_troop_sheet
from campaign.services.setup import drafts
from campaign.services.uploads import read_upload
from campaign.web.refusals import sentence
from campaign.web.setup.pages import draft_page
from groundbridge.wording import counted
from tabletop.errors import InputError
from tabletop.spreadsheets import SheetError


@require_POST
@draft_page
def import_armies(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    try:
        if not (file := request.FILES.get("troops")):
            raise InputError("choose a spreadsheet of troops")
        sheet = read_troop_sheet(read_upload(request.user, file), file.name or "")
        is_news = drafts.add_troop_types(draft, sheet.types)
    except InputError as error:
        for fault in error.faults if isinstance(error, SheetError) else [error]:
            messages.error(request, sentence(fault))
        return redirect("shipyard:navies", draft.id)
    for warning in sheet.warnings:
        messages.warning(request, warning)
    read = f"Read {counted(len(sheet.types), 'unit type')}"
    messages.success(
        request, f"{read}. Now choose each faction's army." if is_news else f"{read}, and nothing changed."
    )
    return redirect("setup:overview", draft.id)
