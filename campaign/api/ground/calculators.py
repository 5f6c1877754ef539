"""The ground arithmetic, outside any campaign. Nothing is stored."""

import secrets

from msgspec import Struct

from campaign.api.base import ApiRequest
from groundbridge.briefings.briefing import Briefing
from groundbridge.files.air_files import AirFile, AirPlan, plan_air_support
from groundbridge.files.loss_files import LossFile, LossReport, loss_report, parse_dice
from groundbridge.files.one_offs import OneOff, one_off_briefings
from tabletop.dice import Dice


class LossDiceQuery(Struct, frozen=True):
    """`dice`, such as `6,1,4`, are used first. `seed` seeds the rest."""

    dice: str = ""
    seed: str = ""


def make_briefings(request: ApiRequest, body: OneOff) -> list[Briefing]:
    """The attacker's and the defender's briefing for a one-off battle."""
    return one_off_briefings(body)


def work_out_losses(request: ApiRequest, query: LossDiceQuery, body: LossFile) -> LossReport:
    """The troops that one damaged ship loses, die by die (X18, X19)."""
    return loss_report(body, Dice(query.seed or secrets.token_hex(), parse_dice(query.dice)))


def share_air_support(request: ApiRequest, body: AirFile) -> AirPlan:
    """One side's air strikes, by zone and by kind (X23)."""
    return plan_air_support(body)
