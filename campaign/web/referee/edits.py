"""Changing the world by hand, with a reason, and ending the campaign."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.models.campaigns import Campaign
from campaign.models.history import Snapshot
from campaign.services.access import Access
from campaign.services.referee.edits import edit_world, was_made
from campaign.services.referee.undo import undoable
from campaign.services.views import public_view, view_of
from campaign.strategy.edits import EndCampaign
from campaign.web.frame.navigation import is_in_use
from campaign.web.referee.edit_forms import BY_KIND, GROUPS
from campaign.web.referee.edit_forms.base import ReasonForm
from campaign.web.referee.edit_forms.pickers import label_of
from campaign.web.referee.guards import referee_view
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing
from tabletop.errors import InputError

_RECENT_EDITS = 3
_TROOP_EDITS = ("add-troops", "set-wounds", "free-prisoner")
_WIDER_EDITS = {
    "setup:settings": ("House rules", "Every ruling and default."),
    "setup:campaign-map": ("The map", "Systems, lanes, worlds and zones."),
    "setup:campaign-research": ("Research tree", "The advances, and what they unlock."),
    "ground:catalogue": ("Troop catalogue", "What factions can raise."),
    "referee:end": ("End the campaign", "Name the winners now."),
}


class _Winners(forms.Form):
    winners = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, required=False, label_suffix="", help_text="Tick none for no winner."
    )


@referee_view
@require_safe
def index(request: HttpRequest, access: Access) -> HttpResponse:
    slug, rules = access.campaign.slug, public_view(access).rules
    unused = _TROOP_EDITS if rules.optional.fleets_take_worlds else ()
    groups: dict[str, list[tuple[str, str, str]]] = {
        title: [
            (reverse("referee:edit", args=[slug, form.kind]), form.title, form.summary)
            for form in group
            if form.kind not in unused
        ]
        for title, group in GROUPS.items()
    }
    if unused:
        groups = {title.replace(", troops", ""): links for title, links in groups.items()}
    groups["The game itself"] = [
        (reverse(route, args=[slug]), *words) for route, words in _WIDER_EDITS.items() if is_in_use(route, rules)
    ]
    edits = access.campaign.snapshots.live().filter(kind=Snapshot.Kind.EDIT).reverse()
    recent = edits[:_RECENT_EDITS] if access.sees_all else []
    context = {"access": access, "groups": groups, "recent": recent, "undoable": undoable(access.campaign)}
    return render(request, "referee/edits.html", context)


@referee_view
def edit(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    if kind not in BY_KIND:
        raise Http404
    if not access.sees_all:
        return redirect("referee:edits", access.campaign.slug)
    form_class, view, about = BY_KIND[kind], view_of(access, whole=True), request.GET.get("about", "")
    context: dict[str, object] = {"access": access, "title": form_class.title, "summary": form_class.summary}
    if subject := form_class.subject:
        choices = subject.choices(view)
        context["about"] = label_of(about, choices)
        if context["about"] is None:
            if request.method == "POST":
                messages.warning(request, "That is no longer there. It may be that your edit has already been made.")
                return redirect("referee:edits", access.campaign.slug)
            picker = forms.Form(label_suffix="")
            picker.fields["about"] = forms.ChoiceField(label=subject.label, choices=choices)
            context |= {"picker": picker if choices else None, "when_none": subject.when_none}
            return render(request, "referee/edit_subject.html", context)
    editing = FormEditing(request, lambda: form_class(None, view, about).entries())
    form, why = form_class(editing.data, view, about), _reason_form(request, access.campaign)
    if form.is_valid() and why.is_valid():
        try:
            if was_made(access, form.edit(), why.cleaned_data["reason"], why.cleaned_data["token"]):
                messages.info(request, "That edit had already been made. To make it a second time, choose it below.")
            else:
                with editing.saving():
                    messages.success(request, edit_world(access, form.edit(), **why.cleaned_data))
        except InputError as error:
            form.add_error(None, sentence(error))
        else:
            return redirect("referee:edits", access.campaign.slug)
    return render(request, "referee/edit.html", context | {"form": form, "why": why, "editing": editing})


@referee_view
def end(request: HttpRequest, access: Access) -> HttpResponse:
    """Behind the fog it shows no scores, so a blind referee can use it without a look."""
    form = _Winners(request.POST if request.method == "POST" else None)
    form.fields["winners"].choices = _candidates(access)  # type: ignore[attr-defined]
    why = _reason_form(request, access.campaign)
    why.fields["reason"].help_text = "Everyone will read it."
    if form.is_valid() and why.is_valid():
        edit_world(access, EndCampaign(winners=tuple(form.cleaned_data["winners"])), **why.cleaned_data)
        return redirect("referee:desk", access.campaign.slug)
    summary = "Open battles are called off, and the whole history opens to every seat. That cannot be hidden again."
    context = {"access": access, "title": "End the campaign", "summary": summary, "form": form, "why": why}
    return render(request, "referee/edit.html", context | {"is_ending": True})


def _candidates(access: Access) -> list[tuple[str, str]]:
    if not access.sees_all:
        return list(access.campaign.faction_names.items())
    scores = {key: one.score + one.secret_score for key, one in view_of(access, whole=True).secrets.items()}
    names = access.campaign.faction_names
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [(key, f"{names[key]}, with {scores[key]} victory point{pluralize(scores[key])} in all") for key in ranked]


def _reason_form(request: HttpRequest, campaign: Campaign) -> ReasonForm:
    now = {"turn": campaign.turn, "timeline": campaign.timeline.number if campaign.timeline else 0}
    return ReasonForm(request.POST if request.method == "POST" else None, initial=now, label_suffix="")
