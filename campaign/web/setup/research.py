"""The research tree, one advance at a time, before a campaign starts and during it (C28)."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec.structs import asdict

from campaign.models.campaigns import Campaign
from campaign.models.drafts import CampaignDraft
from campaign.services.access import referee_access
from campaign.services.ground.troop_catalogue import troop_catalogue
from campaign.services.referee import house_rules, research_tree
from campaign.services.setup import drafts
from campaign.strategy.research import tree as trees
from campaign.strategy.research.tree import Advance, Tree
from campaign.strategy.settings import CampaignRules
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing, entries_of
from campaign.web.setup.pages import draft_page
from groundbridge.troops.units import UnitType
from spacebattle.construction import system_label, system_types
from tabletop.errors import InputError


class AdvanceForm(forms.Form):
    name = forms.CharField(max_length=trees.LONGEST_NAME)
    cost = forms.IntegerField(label="Cost, FTP", min_value=1, max_value=trees.DEAREST_ADVANCE)

    def __init__(
        self, data: Any, tree: Tree, advance: Advance | None, rules: CampaignRules, troops: Sequence[UnitType]
    ) -> None:
        super().__init__(data, initial=asdict(advance) if advance else {}, label_suffix="")
        self._id = advance.id if advance else ""
        systems = [(name, system_label(name)) for name, kind in system_types(rules.space).items() if kind.fitted]
        lists: dict[str, tuple[str, Sequence[tuple[str, str]]]] = {
            "needs": ("Comes after", [(other.id, other.name) for other in tree if other.id != self._id]),
            "hulls": ("Unlocks these hull sizes", list(trees.HULL_SIZES.items())),
            "systems": ("Unlocks these systems", systems),
            "troops": ("Unlocks these troops", [(kind.name, kind.name) for kind in troops]),
        }
        for name, (label, choices) in lists.items():
            if choices:
                self.fields[name] = forms.MultipleChoiceField(
                    label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False
                )

    def applied_to(self, tree: Tree) -> Tree:
        values: dict[str, Any] = {
            name: tuple(one) if isinstance(one, list) else one for name, one in self.cleaned_data.items()
        }
        return trees.with_advance(tree, Advance(id=self._id or trees.free_id(tree, values["name"]), **values))


@draft_page
def draft_research(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    plan = drafts.plan_of(draft)
    if not plan.rules.optional.research:
        messages.info(request, "Turn research on to edit its tree.")
        return redirect("setup:rules", draft.id)
    editor = _Editor(request, lambda: plan.advances, plan.rules, plan.catalogue)
    return editor.respond(
        "setup/draft_research.html", {"draft": draft}, lambda tree: drafts.change_research(draft, tree)
    )


@login_required
def campaign_research(request: HttpRequest, slug: str) -> HttpResponse:
    access = referee_access(request.user, slug)
    rules, reason = house_rules.rules_of(access.campaign), request.POST.get("reason", "")
    if not rules.optional.research:
        messages.info(request, "Turn research on to edit its tree.")
        return redirect("setup:settings", slug)
    editor = _Editor(request, lambda: research_tree.tree_of(access), rules, troop_catalogue(access), access.campaign)
    context = {"access": access, "reason": reason}
    return editor.respond(
        "setup/campaign_research.html", context, lambda tree: research_tree.change_tree(access, tree, reason)
    )


class _Editor:
    """`?advance=` names the one to change. Without it, the form adds one."""

    def __init__(
        self,
        request: HttpRequest,
        read: Callable[[], Tree],
        rules: CampaignRules,
        troops: Sequence[UnitType],
        campaign: Campaign | None = None,
    ) -> None:
        self._request, self._read, self._campaign = request, read, campaign
        self._rules, self._troops = rules, troops
        self._chosen = request.GET.get("advance", "")

    def respond(self, template: str, context: dict[str, Any], save: Callable[[Tree], object]) -> HttpResponse:
        request, tree = self._request, self._read()
        if self._chosen and not self._advance(tree):
            messages.warning(request, "That advance is no longer in the tree.")
            return redirect(request.path)
        editing = FormEditing(request, lambda: entries_of(self._form(None, self._read())))
        form = self._form(editing.data, tree)
        is_removing = "remove" in request.POST
        if form.is_valid() or is_removing:
            try:
                with editing.saving(self._campaign):
                    present = self._read()
                    changed = trees.without(present, [self._chosen]) if is_removing else form.applied_to(present)
                    save(changed)
            except InputError as error:
                form.add_error(None, sentence(error))
            else:
                messages.success(request, "Nothing changed." if changed == present else "The research tree is saved.")
                return redirect(request.path)
        names = {advance.id: advance.name for advance in tree}
        rows = [(advance, [names.get(need, need) for need in advance.needs]) for advance in tree]
        return render(
            request, template, context | {"rows": rows, "chosen": self._advance(tree), "form": form, "editing": editing}
        )

    def _advance(self, tree: Tree) -> Advance | None:
        return next((advance for advance in tree if advance.id == self._chosen), None)

    def _form(self, data: Any, tree: Tree) -> AdvanceForm:
        return AdvanceForm(data, tree, self._advance(tree), self._rules, self._troops)
