"""The page of a draft on which each faction is given a navy and its starting ships."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec.structs import replace

from campaign.models.drafts import CampaignDraft
from campaign.services.errors import StaleError
from campaign.services.setup import drafts
from campaign.services.shipyard import designs
from campaign.strategy.presets import CampaignPlan
from campaign.web.accounts.sessions import signed_in
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing, entries_of
from campaign.web.setup.pages import draft_page, to_tab
from campaign.web.shipyard.imports import import_sent, notes_by_kind
from campaign.web.shipyard.navy_form import NavyForm
from spacebattle.editions import edition_named


@draft_page
def navies(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    plan = drafts.plan_of(draft)
    edition = plan.rules.space.edition
    context: dict[str, object] = {"draft": draft, "plan": plan, "edition_title": edition_named(edition).title}
    sent = request.POST if "revision" in request.POST else None
    if request.method == "POST" and not sent:
        outcome = import_sent(request, edition)
        context |= {"outcome": outcome, "notes": notes_by_kind(outcome.notes)}
        context["other_edition"] = edition_named(outcome.edition).title if outcome.edition != edition else ""
    library = designs.library_navies(signed_in(request), edition)
    forms = [NavyForm(None, plan, index, library) for index in range(len(plan.factions))]
    is_saving = bool(sent) and not request.headers.get("HX-Request")
    entries = [entry for form in forms for entry in entries_of(form, form.faction.name)]
    editing = context["editing"] = FormEditing(request, lambda: entries, is_sent=is_saving)
    if sent:
        forms = [NavyForm(editing.data or sent, plan, index, library) for index in range(len(forms))]
    if is_saving and all(form.is_valid() for form in forms):
        try:
            with editing.saving():
                return _save(request, draft, plan, forms)
        except StaleError as error:
            messages.error(request, sentence(error))
    return render(
        request,
        "shipyard/navies.html",
        context | {"forms": forms, "has_errors": any(form.errors for form in forms), "has_navies": any(library)},
    )


def _save(request: HttpRequest, draft: CampaignDraft, plan: CampaignPlan, forms: list[NavyForm]) -> HttpResponse:
    plan = replace(plan, factions=tuple(form.planned() for form in forms))
    drafts.save_plan(draft, plan)
    for form in forms:
        if form.left_out:
            messages.warning(
                request, f"Not legal under this campaign's rules, so left out: {', '.join(form.left_out)}."
            )
    is_playable = not any(any(plan.navy_problems(faction)) for faction in plan.factions)
    if "action" in request.POST or ("done" in request.POST and is_playable):
        return to_tab(request, draft)
    messages.success(request, "Saved.")
    return redirect("shipyard:navies", draft.id)
