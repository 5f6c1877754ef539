"""Briefings without a campaign. Nothing is stored: the same form and seed give the same pack."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.web.ground.one_off_forms import OneOffForms, new_seed
from campaign.web.refusals import sentence
from groundbridge.files.one_offs import one_off_briefings
from groundbridge.troops.starters import STARTER_CATALOGUE
from tabletop.errors import InputError


@login_required
def one_off(request: HttpRequest) -> HttpResponse:
    sent = request.POST.copy()
    sent.pop("csrfmiddlewaretoken", None)
    if sent.pop("redeal", None):
        sent["seed"] = new_seed()
    forms, refusal = OneOffForms(sent or None), ""
    if sent and "edit" not in sent:
        try:
            if not forms.is_valid():
                raise InputError("some entries need correcting; each is marked below")
            briefings = one_off_briefings(forms.one_off())
        except InputError as error:
            refusal = sentence(error)
        else:
            return render(request, "ground/one_off_pack.html", {"briefings": briefings, "entered": sent.items()})
    return render(request, "ground/one_off.html", {"forms": forms, "error": refusal, "types": STARTER_CATALOGUE})
