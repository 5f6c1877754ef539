"""The designs that wait for the referee, each with its price and record sheet (C27)."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.services.access import Access
from campaign.services.referee import approvals as rulings
from campaign.services.referee.house_rules import rules_of
from campaign.web.referee.guards import pressed, referee_view
from spacebattle.construction import price_design


class _Ruling(forms.Form):
    proposal = forms.CharField()
    verdict = forms.ChoiceField(choices=[("approve", "Approve"), ("decline", "Decline")])
    reason = forms.CharField(required=False)


@referee_view
@require_http_methods(["GET", "HEAD", "POST"])
def approvals(request: HttpRequest, access: Access) -> HttpResponse:
    campaign = access.campaign
    if request.method == "POST":
        sent = pressed(_Ruling, request)
        words = rulings.rule_on(access, sent["proposal"], approve=sent["verdict"] == "approve", reason=sent["reason"])
        messages.success(request, words)
        return redirect("referee:approvals", campaign.slug)
    rules = rules_of(campaign).space
    waiting = [
        {"proposal": one, "owner": campaign.faction_names[one.faction], "price": price_design(one.design, rules)}
        for one in (rulings.proposals(access) if access.sees_all else [])
    ]
    return render(request, "referee/approvals.html", {"access": access, "waiting": waiting, "rules": rules})
