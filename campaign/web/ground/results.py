"""Entering a ground result, answering one, and settling one."""

from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.services import battles, result_reports
from campaign.services.access import BattleAccess
from campaign.services.ground import ground_results, tallies
from campaign.services.ground.briefings import BriefingHeldError, ground_access, own_role
from campaign.services.ground.ground_results import ResultState, Verdict
from campaign.web.ground.pages import battle_page, battle_url, held_page
from groundbridge.battle import ROLES
from groundbridge.tally import LAST_TURN, standing
from spacebattle.documents import convert
from spacebattle.errors import InputError


class VerdictForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, at: BattleAccess, state: ResultState, initial: dict[str, object]
    ) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        sides = list(zip(ROLES, at.battle.sides, strict=True))
        self.fields["winner"] = forms.ChoiceField(label="Who won?", choices=sides, widget=forms.RadioSelect)
        self.fields["turns"] = forms.IntegerField(
            label="Turns played", min_value=0, max_value=LAST_TURN, required=False
        )
        for role, name in sides:
            if role != own_role(at) or role not in state.tallied:
                self.fields[f"{role}_percent_lost"] = _share_field(name, state, tallied=role in state.tallied)
        self.fields["note"] = forms.CharField(
            required=False,
            max_length=result_reports.LONGEST_NOTE,
            help_text="Both sides and the referee read it.",
            widget=forms.Textarea({"rows": 2}),
        )

    def verdict(self) -> Verdict:
        return convert({name: value for name, value in self.cleaned_data.items() if value is not None}, Verdict)


def _share_field(name: str, state: ResultState, *, tallied: bool) -> forms.IntegerField:
    if tallied:
        advice = f"Leave this empty to use the tally that {name} kept."
    elif state.report:
        advice = "Leave this empty to keep the losses that were entered."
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


@login_required
def result(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = ground_access(request.user, slug, battle_id)
    state, role = ground_results.result_state(at), own_role(at)
    try:
        kept = [tallies.read_tally(at, one) for side, one in enumerate(ROLES) if at.can_see(side)]
    except BriefingHeldError:
        return held_page(request, at)
    standings = [(one, standing(one.briefing, one.tally)) for one in kept]
    initial: dict[str, object] = {
        "turns": max((one.tally.turn for one in kept if one.tally.turn > 1), default=None),
        "winner": next((now.winner for _, now in standings if now.winner), None),
    }
    if state.result:
        initial = {"turns": state.result.turns or None, "winner": state.result.winner}
    form = VerdictForm(request.POST or None, at, state, initial)
    if form.is_valid():
        enter = ground_results.settle_verdict if "settle" in request.POST else ground_results.report_verdict
        try:
            enter(at, form.verdict())
        except InputError as error:
            form.add_error(None, error.cause)
        else:
            return redirect(request.path)
    context: dict[str, object] = {
        "state": state,
        "role": role,
        "reporter": _reporter(at, state),
        "to_correct": at.battle.is_unsettled and state.report is not None and state.report.differs_from_tally,
        "form": form,
        "standings": [(one, now, battle_url(at, "side-table", one.briefing.role)) for one, now in standings],
        "can_enter": at.battle.is_unsettled and (at.is_referee or (role is not None and state.mode == "table")),
    }
    return battle_page(request, at, "result", context, role)


@login_required
@require_POST
def answer(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = ground_access(request.user, slug, battle_id)
    try:
        report_id = UUID(request.POST.get("report", ""))
    except ValueError:
        raise InputError("the form does not say which result it answers; reload and try again") from None
    if "dispute" in request.POST:
        result_reports.dispute_result(at, report_id, request.POST.get("objection", "").replace("\0", ""))
    else:
        result_reports.confirm_result(at, report_id)
    return redirect(battle_url(at, "result"))


@login_required
@require_POST
def quick(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = ground_access(request.user, slug, battle_id)
    battles.settle_by_engine(at)
    return redirect(battle_url(at, "result"))
