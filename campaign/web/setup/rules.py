"""House rules, before a campaign starts and during it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.models.drafts import CampaignDraft
from campaign.services.access import referee_access
from campaign.services.errors import LastTurnError
from campaign.services.referee import house_rules
from campaign.services.setup import drafts
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing, entries_of
from campaign.web.setup.pages import draft_page, to_tab
from campaign.web.setup.rules_form import RulesForm
from tabletop.errors import InputError


@draft_page
def draft_rules(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    plan = drafts.plan_of(draft)
    editing = FormEditing(request, lambda: entries_of(RulesForm(None, plan.rules)))
    form = RulesForm(editing.data, plan.rules)
    if form.is_valid():
        try:
            with editing.saving():
                drafts.change_rules(draft, form.rules())
        except InputError as error:
            form.add_error(None, sentence(error))
        else:
            messages.success(request, "The rules are saved.")
            return to_tab(request, draft)
    return render(request, "setup/draft_rules.html", {"draft": draft, "form": form, "editing": editing})


@login_required
def campaign_rules(request: HttpRequest, slug: str) -> HttpResponse:
    access = referee_access(request.user, slug)
    rules, fixed = house_rules.rules_of, house_rules.FIXED_AT_START
    editing = FormEditing(request, lambda: entries_of(RulesForm(None, rules(access.campaign), fixed)))
    form = RulesForm(editing.data, rules(access.campaign), fixed)
    reason, last_turn, question = request.POST.get("reason", ""), "last_turn" in request.POST, ""
    if form.is_valid():
        try:
            with editing.saving(access.campaign):
                changed = house_rules.change_rules(access, form.rules(), reason, last_turn=last_turn)
        except LastTurnError as error:
            question = error.cause
        except InputError as error:
            form.add_error(None, sentence(error))
        else:
            messages.success(request, "The rules are changed, and the players told." if changed else "Nothing changed.")
            return redirect("setup:settings", slug)
    context = {"access": access, "form": form, "editing": editing, "reason": reason, "question": question}
    return render(request, "setup/campaign_rules.html", context)
