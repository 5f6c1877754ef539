"""Try these rules: bots play a draft many times."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.models.drafts import CampaignDraft
from campaign.models.trials import StoredTrial
from campaign.services.setup import drafts, trials
from campaign.strategy.bots.styles import STYLES
from campaign.strategy.presets import CampaignPlan
from campaign.web.refusals import sentence
from campaign.web.setup import trial_plots
from campaign.web.setup.pages import draft_page
from tabletop.errors import InputError


class TrialForm(forms.Form):
    style = forms.ChoiceField(
        label="A trick to test",
        choices=[("", "None"), *((name, style.idea) for name, style in STYLES.items())],
        required=False,
    )

    def __init__(self, data: Any, plan: CampaignPlan, last: trials.TrialReport | None) -> None:
        most = trials.most_runs(plan)
        initial = {"runs": min(most, last.runs), "style": last.style} if last else {"runs": trials.usual_runs(plan)}
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["runs"] = forms.IntegerField(label="Campaigns", min_value=1, max_value=most)


@draft_page
def trial(request: HttpRequest, draft: CampaignDraft) -> HttpResponse:
    if "stop" in request.POST:
        trials.stop_trial(draft)
        return redirect(request.path)
    plan, report = drafts.plan_of(draft), trials.report_on(draft)
    form = TrialForm(request.POST or None, plan, report)
    if form.is_valid():
        wanted = trials.NewTrial(runs=form.cleaned_data["runs"], style=form.cleaned_data["style"] or None)
        try:
            trials.start_trial(draft, wanted)
        except InputError as error:
            form.add_error(None, sentence(error))
        else:
            return redirect(request.path)
    is_running = report is not None and report.status == StoredTrial.Status.RUNNING
    context: dict[str, object] = {"draft": draft, "form": form, "report": report, "is_running": is_running}
    if report and report.balance:
        context["plots"] = trial_plots.plots(report.balance, plan)
    if not request.headers.get("HX-Request"):
        return render(request, "setup/trial.html", context)
    if is_running:
        return render(request, "setup/trial_progress.html", context)
    return HttpResponse(headers={"HX-Refresh": "true"})
