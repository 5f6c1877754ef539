"""Briefings without a campaign. Nothing is stored: the same form and seed give the same pack."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.web.ground.one_off_forms import OneOffForms
from groundbridge.oneoff import one_off_briefings
from groundbridge.starters import STARTER_CATALOGUE
from spacebattle.errors import InputError


@login_required
def one_off(request: HttpRequest) -> HttpResponse:
    forms, refusal = OneOffForms(request.POST or None), ""
    if request.method == "POST" and "edit" not in request.POST:
        try:
            if not forms.is_valid():
                raise InputError("some entries need correcting; each is marked below")
            briefings = one_off_briefings(forms.one_off())
        except InputError as error:
            refusal = str(error)
        else:
            entered = [(name, value) for name, value in request.POST.items() if name != "csrfmiddlewaretoken"]
            return render(request, "ground/one_off_pack.html", {"briefings": briefings, "entered": entered})
    return render(request, "ground/one_off.html", {"forms": forms, "error": refusal, "types": STARTER_CATALOGUE})
