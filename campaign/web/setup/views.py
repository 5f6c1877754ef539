"""From a name and a preset to a started campaign."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.models.drafts import CampaignDraft
from campaign.services.setup import drafts
from campaign.strategy.presets import PRESETS, planning
from campaign.strategy.setup.mapgen import MOST_FACTIONS
from campaign.web.accounts.sessions import signed_in
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing
from campaign.web.setup.forms import NewDraftForm, PlanForm
from campaign.web.setup.pages import TABS, draft_page, to_tab
from campaign.web.setup.previews import forces_of, picture_of, report_on
from campaign.web.setup.rules_form import summary_of
from tabletop.errors import InputError


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NewDraftForm(request.POST or None, initial={"edition": request.GET.get("rules")}, label_suffix="")
    if form.is_valid():
        try:
            return to_tab(request, drafts.create_draft(user, form.wanted()))
        except InputError as error:
            form.add_error(None, sentence(error))
    context = {"form": form, "presets": PRESETS, "drafts": drafts.unstarted_drafts(user)}
    return render(request, "setup/new.html", context)


@draft_page
def overview(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    plan = drafts.plan_of(draft)
    editing = FormEditing(request, lambda: PlanForm(None, plan, draft.revision).entries())
    form = PlanForm(editing.data, plan, draft.revision)
    if form.is_valid():
        try:
            with editing.saving():
                return _act(request, draft, form)
        except InputError as error:
            form.add_error(None, sentence(error))
    context = {
        "draft": draft,
        "plan": plan,
        "editing": editing,
        "form": form,
        "house_rules": summary_of(plan.rules),
        "most_factions": MOST_FACTIONS,
        "picture": picture_of(plan),
        "report": report_on(plan),
        "forces": forces_of(plan),
    }
    return render(request, "setup/overview.html", context)


def _act(request: HttpRequest, draft: CampaignDraft, form: PlanForm) -> HttpResponse:
    """Every button saves the form, and then does its own work."""
    plan, action = form.plan(), request.POST.get("action", "")
    if form.cleaned_data["revision"] != draft.revision and action.startswith(("generate", "remove-", "start")):
        drafts.save_plan(draft, plan)
        messages.warning(request, "Your entries are saved, but the draft had changed. Look it over, then press again.")
        return redirect("setup:overview", draft.id)
    if action == "generate":
        drafts.generate(draft, plan, form.new_map())
        return redirect("setup:overview", draft.id)
    if redrawn := form.changed_map():
        drafts.generate(draft, plan, redrawn)
        plan = drafts.plan_of(draft)
        messages.success(request, f"The map is drawn again, with {len(plan.starmap.systems)} systems.")
        if action == "start":
            messages.warning(request, "The campaign has not begun. Look at the new map, then start it.")
            action = ""
    if action == "capitals":
        plan = planning.with_fair_capitals(plan)
    elif action == "add":
        plan = planning.with_factions(plan, plan.factions, len(plan.factions) + 1)
    elif action.startswith("remove-"):
        kept = [faction for index, faction in enumerate(plan.factions) if action != f"remove-{index}"]
        plan = planning.with_factions(plan, kept, len(kept))
    drafts.save_plan(draft, plan)
    if action == "start" and not plan.problems():
        campaign = drafts.start_campaign(draft)
        messages.success(request, f"{campaign.name} has begun. Now give each faction a player.")
        return redirect("referee:seats", campaign.slug)
    if action == "start":
        messages.error(request, f"The campaign cannot start while {plan.problems()[0]}.")
    elif action == "save":
        messages.success(request, "Saved.")
    elif action in TABS:
        return to_tab(request, draft)
    place = "#factions" if action.startswith(("add", "remove")) else ""
    return redirect(reverse("setup:overview", args=[draft.id]) + place)


@require_POST
@draft_page
def discard(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    drafts.discard_draft(draft)
    messages.success(request, f"The draft of {draft.name} is discarded.")
    return redirect("accounts:home")
