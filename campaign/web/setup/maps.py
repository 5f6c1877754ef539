"""A referee's own map: drawn in the editor, or read from a spreadsheet."""

from hashlib import sha256
from itertools import islice
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from msgspec import convert, to_builtins
from msgspec.structs import replace

from campaign.models.drafts import CampaignDraft
from campaign.services.access import referee_access
from campaign.services.errors import StaleError
from campaign.services.referee import house_rules, map_changes
from campaign.services.setup import drafts
from campaign.services.uploads import read_upload
from campaign.strategy.presets import CampaignPlan
from campaign.strategy.setup.mapgen.names import star_names
from campaign.strategy.state.starmap import StarMap
from campaign.web.refusals import sentence
from campaign.web.sending.editing import Editing
from campaign.web.sending.encodings import encoding_choice, previews_uploads
from campaign.web.setup.pages import draft_page
from campaign.web.setup.previews import picture_of, report_on
from groundbridge.battlefield.terrain import TERRAINS
from tabletop.dice import Dice
from tabletop.documents import load_document
from tabletop.errors import InputError
from tabletop.spreadsheets import MEDIA_TYPES, SheetError, SheetFormat

_SPARE_NAMES = 300
_MOST_FILES = 2


@draft_page
def editor(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    if request.method == "POST":
        return _save_map(request, draft)
    plan = drafts.plan_of(draft)
    editor_data = _editor_data(plan.starmap, [(faction.capital, faction.colour) for faction in plan.factions])
    editor_data["autosave"] = {"url": request.path, "revision": draft.revision, "drawnFrom": _drawing(plan)}
    context = {"draft": draft, "plan": plan, "editor_data": editor_data, "terrains": TERRAINS}
    return render(request, "setup/draft_map.html", context | {"report": report_on(plan), "rules": plan.rules})


@login_required
def campaign_map(request: HttpRequest, slug: str) -> HttpResponse:
    """The same editor over a running campaign. It saves only when the form is sent, and a refusal keeps the work."""
    access = referee_access(request.user, slug)
    starmap, capitals = map_changes.map_in_play(access)
    based_on, refusal = map_changes.fingerprint(starmap), ""
    editing = Editing(request, lambda: _parts(starmap))
    if request.method == "POST":
        try:
            drawn = load_document(request.POST.get("starmap", "").encode(), StarMap)
            if len(drawn.by_id) == len(drawn.systems) and all(
                end in drawn.by_id for lane in drawn.lanes for end in lane
            ):
                starmap = drawn = _whole(editing.merged(_parts(drawn)))
            with editing.saving():
                changed = map_changes.change_map(access, drawn, based_on, request.POST.get("reason", ""))
        except InputError as error:
            refusal = sentence(error)
        else:
            messages.success(request, "The map is changed, and the players told." if changed else "Nothing changed.")
            return redirect("setup:campaign-map", slug)
    context = {"access": access, "editor_data": _editor_data(starmap, capitals), "terrains": TERRAINS}
    context |= {"editing": editing, "refusal": refusal, "reason": request.POST.get("reason", "")}
    return render(request, "setup/campaign_map.html", context | {"rules": house_rules.rules_of(access.campaign)})


def _parts(starmap: StarMap) -> dict[str, object]:
    """Each system and lane by itself, so that two referees can work on different ones."""
    return {f"The system {system.id}": system for system in starmap.systems} | {
        f"The lane from {min(lane)} to {max(lane)}": sorted(lane) for lane in starmap.lanes
    }


def _whole(parts: dict[str, Any]) -> StarMap:
    systems = [part for part in parts.values() if isinstance(part, dict)]
    known = {system["id"] for system in systems}
    lanes = [part for part in parts.values() if isinstance(part, list) and known.issuperset(part)]
    return convert({"systems": systems, "lanes": lanes}, StarMap)


def _editor_data(starmap: StarMap, capitals: list[tuple[str, str]]) -> dict[str, object]:
    """`capitals` holds each faction's capital and colour."""
    return {
        "starmap": to_builtins(starmap),
        "capitals": [capital for capital, _ in capitals],
        "colours": [colour for _, colour in capitals],
        "spareNames": list(islice(star_names(Dice(len(starmap.systems))), _SPARE_NAMES)),
    }


def _drawing(plan: CampaignPlan) -> str:
    return f"{map_changes.fingerprint(plan.starmap)} {sha256(repr(plan.capitals).encode()).hexdigest()}"


def _save_map(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    try:
        if request.content_type != "application/json":
            raise InputError("send the map as JSON")
        edit = load_document(request.body, drafts.MapEdit)
        if request.headers.get("Drawn-From") == _drawing(drafts.plan_of(draft)):
            edit = replace(edit, revision=draft.revision)  # whatever has changed since, it was not the map
        drafts.edit_map(draft, edit)
    except InputError as error:
        return JsonResponse({"message": str(error)}, status=409 if isinstance(error, StaleError) else 400)
    plan = drafts.plan_of(draft)
    report = render_to_string("setup/report.html", {"report": report_on(plan)})
    return JsonResponse({"revision": draft.revision, "drawnFrom": _drawing(plan), "report": report})


@previews_uploads
@draft_page
def spreadsheet(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    action, refusals = request.POST.get("action"), []
    if action == "accept":
        if draft.proposal is None:
            messages.warning(request, "No spreadsheet was waiting, so nothing changed. This is the map as it stands.")
            return redirect("setup:overview", draft.id)
        drafts.accept_proposal(draft)
        messages.success(request, "The campaign now uses the map from your spreadsheet.")
        return redirect("setup:overview", draft.id)
    if request.method == "POST":
        try:
            drafts.discard_proposal(draft)
            if action != "discard":
                drafts.propose_map(draft, _uploads(request))
            if not encoding_choice(request):
                return redirect("setup:spreadsheet", draft.id)
        except InputError as error:
            refusals = [sentence(fault) for fault in (error.faults if isinstance(error, SheetError) else [error])]
    context = {"draft": draft, "plan": drafts.plan_of(draft), "refusals": refusals, "terrains": TERRAINS}
    if proposal := drafts.proposal_of(draft):
        plan, notes = proposal
        context |= {"proposed": plan, "notes": notes, "picture": picture_of(plan), "report": report_on(plan)}
    return render(request, "setup/spreadsheet.html", context)


def _uploads(request: HttpRequest) -> list[tuple[str, bytes]]:
    files = request.FILES.getlist("files")
    if not 1 <= len(files) <= _MOST_FILES:
        raise InputError("choose a file of systems, a file of lanes, or one of each")
    return [(file.name or "", read_upload(request.user, file)) for file in files]


@draft_page
def download(request: HttpRequest, draft: CampaignDraft, form: SheetFormat) -> HttpResponse:
    response = HttpResponse(drafts.export_map(draft, form), content_type=MEDIA_TYPES[form])
    response["Content-Disposition"] = content_disposition_header(True, f"{slugify(draft.name)}-map.{form}") or ""
    return response
