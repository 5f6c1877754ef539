"""Entering a ground result, answering one, and settling one."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.models.battles import ResultReport
from campaign.services.access import BattleAccess
from campaign.services.battles import battles, result_history, result_reports
from campaign.services.battles.result_reports import DoubtError
from campaign.services.ground import ground_results, tallies
from campaign.services.ground.briefings import BriefingHeldError, ground_access, own_role
from campaign.services.ground.ground_results import ResultState, Verdict
from campaign.web.ground.pages import battle_page, battle_url, held_page
from campaign.web.refusals import sentence
from campaign.web.results import result_forms
from campaign.web.results.late_results import takes_late_results
from groundbridge.battle import ROLES
from groundbridge.briefings.tally import LAST_TURN, standing
from tabletop.documents import convert
from tabletop.errors import InputError


class VerdictForm(forms.Form):
    """Filled in from the report that it corrects, `base`, or else from what the tallies suggest."""

    def __init__(
        self,
        data: QueryDict | None,
        at: BattleAccess,
        state: ResultState,
        base: ResultReport | None,
        suggested: dict[str, object],
    ) -> None:
        super().__init__(data, initial=_entered(base) if base else suggested, label_suffix="")
        self._base = base
        sides = list(zip(ROLES, at.battle.sides, strict=True))
        self.fields["winner"] = forms.ChoiceField(label="Who won?", choices=sides, widget=forms.RadioSelect)
        self.fields["turns"] = forms.IntegerField(
            label="Turns played", min_value=0, max_value=LAST_TURN, required=False
        )
        changed = ground_results.changed_tallies(at, base) if base else []
        for role, name in sides:
            share, is_tallied = f"{role}_percent_lost", role in state.tallied
            if role != own_role(at) or not is_tallied or share in self.initial or self.data.get(share):
                self.fields[share] = _share_field(name, state, tallied=is_tallied, correcting=base is not None)
            if role in changed:
                self.fields[f"{role}_tally"] = forms.BooleanField(
                    label=f"Use the {name} tally instead",
                    help_text="It gives other losses than were reported.",
                    required=False,
                )
        self.fields["note"] = forms.CharField(
            required=False,
            max_length=result_reports.LONGEST_NOTE,
            help_text="Both sides and the referee read it.",
            widget=forms.Textarea({"rows": 2}),
        )

    def verdict(self) -> Verdict:
        given = self.cleaned_data
        said = {name: given.get(name) for name in ("winner", "attacker_percent_lost", "defender_percent_lost", "note")}
        said |= {
            "turns": given["turns"] or 0,
            "corrects": str(self._base.id) if self._base else None,
            "use_tally": [role for role in ROLES if given.get(f"{role}_tally")],
            "sure": "sure" in self.data,
        }
        return convert(said, Verdict)


def _entered(report: ResultReport) -> dict[str, object]:
    entered = battles.ground_result(report)
    assert entered is not None
    shares = {f"{role}_percent_lost": share for role, share in report.shares.items()}
    return {"winner": entered.winner, "turns": entered.turns or None, "note": report.note, **shares}


def _share_field(name: str, state: ResultState, *, tallied: bool, correcting: bool) -> forms.IntegerField:
    if correcting:
        advice = "Leave this as it is to keep the losses that were entered. A new figure keeps any prisoners."
    elif tallied:
        advice = f"Leave this empty to use the tally that {name} kept."
    else:
        advice = f"There is no tally for {name}. Say roughly what was lost on the table; it rounds to whole figures."
    return forms.IntegerField(
        label=f"{name} losses, in percent",
        help_text=advice,
        min_value=0,
        max_value=100,
        required=not (tallied or state.report),
    )


def _reporter(at: BattleAccess, state: ResultState) -> str:
    role = state.report.entered_by if state.report else None
    return at.battle.sides[ROLES.index(role)] if role else "the referee"


@takes_late_results
@login_required
def result(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = ground_access(request.user, slug, battle_id)
    state, role = ground_results.result_state(at), own_role(at)
    try:
        kept = [tallies.read_tally(at, one) for side, one in enumerate(ROLES) if at.can_see(side)]
    except BriefingHeldError:
        return held_page(request, at)
    standings = [(one, standing(one.briefing, one.tally)) for one in kept]
    suggested: dict[str, object] = {
        "turns": max((one.tally.turn for one in kept if one.tally.turn > 1), default=None),
        "winner": next((now.winner for _, now in standings if now.winner), None),
    }
    if request.method == "POST" and at.battle.result:
        messages.info(request, "This battle is already settled, with the result below.")
        return redirect(request.path)
    report = result_history.standing_report(at.battle)
    base = result_forms.starting_report(request, at, report)
    form, asks = VerdictForm(request.POST or None, at, state, base, suggested), "sure" in request.POST
    if form.is_valid():
        enter = ground_results.settle_verdict if "settle" in request.POST else ground_results.report_verdict
        try:
            result_forms.say_what_happened(request, enter(at, form.verdict(), request.POST.get("read")), report)
        except InputError as error:
            form.add_error(None, sentence(error, placed=False))
            asks = asks or isinstance(error, DoubtError)
        else:
            return redirect(request.path)
    context: dict[str, object] = {
        "state": state,
        "role": role,
        "reporter": _reporter(at, state),
        "to_correct": at.battle.is_unsettled and state.report is not None and state.report.differs_from_tally,
        "form": form,
        "base": base,
        "reading": result_history.reading(report),
        "asks": asks,
        "objections": result_history.objections(at.battle, report),
        "standings": [(one, now, battle_url(at, "side-table", one.briefing.role)) for one, now in standings],
        "can_enter": at.battle.is_unsettled and (at.is_referee or (role is not None and state.mode == "table")),
    }
    return battle_page(request, at, "result", context, role)


@takes_late_results
@login_required
@require_POST
def answer(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = ground_access(request.user, slug, battle_id)
    result_forms.answer(request, at, result_forms.report_id(request.POST.get("report", "")))
    return redirect(battle_url(at, "result"))


@login_required
@require_POST
def quick(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = ground_access(request.user, slug, battle_id)
    battles.settle_by_engine(at)
    return redirect(battle_url(at, "result"))
