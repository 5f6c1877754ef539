"""The tally that each side keeps on a phone beside the table."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4, uuid5

from campaign.models.battles import Battle
from campaign.models.packing import pack, unpack
from campaign.services.access import BattleAccess
from campaign.services.errors import StaleError
from campaign.services.ground.briefings import changing, read_briefing
from campaign.services.receipts import has_receipt, keep_receipts
from groundbridge.battle import ROLES, Role
from groundbridge.briefings.briefing import Briefing
from groundbridge.briefings.tally import Tally, check_tally, fresh_tally, roll_reserves
from groundbridge.briefings.tally_entries import EntryChange, RefusedChange, changed
from tabletop.dice import Dice
from tabletop.errors import InputError

NOT_KEPT = 0
MOST_CHANGES = 1000


@dataclass(frozen=True)
class KeptTally:
    briefing: Briefing
    tally: Tally
    revision: int
    """`NOT_KEPT` until the side first saves it."""


def kept_tally(row: Battle, briefing: Briefing) -> KeptTally:
    stored = row.tallies.filter(side=ROLES.index(briefing.role)).first()
    if stored is None:
        return KeptTally(briefing, fresh_tally(briefing), NOT_KEPT)
    return KeptTally(briefing, unpack(stored.tally, Tally), stored.revision)


def read_tally(at: BattleAccess, role: Role) -> KeptTally:
    return kept_tally(at.battle, read_briefing(at, role))


def save_tally(at: BattleAccess, role: Role, tally: Tally, revision: int | None = None) -> KeptTally:
    """Give `revision` to be refused if another phone has saved since. Saving what is already there always works."""
    with changing(at, role) as dossier:
        kept = kept_tally(at.battle, dossier.briefing(role))
        check_tally(kept.briefing, tally)
        if kept.revision != NOT_KEPT and tally == kept.tally:
            return kept
        if revision is not None and revision != kept.revision:
            raise StaleError("This tally was changed on another device. Reload to see it.")
        return _store(at.battle, kept, tally)


def change_tally(
    at: BattleAccess, role: Role, changes: Sequence[EntryChange], token: UUID | None = None
) -> tuple[KeptTally, list[RefusedChange]]:
    """Make each change that fits and collides with no other device's, and return those that were not made.

    A change that was made under a `token` is not made again when the two are sent again.
    """
    if len(changes) > MOST_CHANGES:
        raise InputError(f"send at most {MOST_CHANGES:,} changes at a time")
    with changing(at, role) as dossier:
        kept = kept_tally(at.battle, dossier.briefing(role))
        tally, made, refused = kept.tally, [], []
        for change in changes:
            receipt = uuid5(token or uuid4(), f"{at.battle.id} {role} {change!a}")
            if has_receipt(receipt):
                continue
            outcome = changed(kept.briefing, tally, change)
            if isinstance(outcome, RefusedChange):
                refused.append(outcome)
            else:
                tally = outcome
                made.append(receipt)
        if tally != kept.tally or (made and kept.revision == NOT_KEPT):
            kept = _store(at.battle, kept, tally)
        if token:
            keep_receipts(made)
        return kept, refused


def roll_for_reserves(at: BattleAccess, role: Role) -> KeptTally:
    """Roll this turn's reserve dice for the rescuers in a portal ambush (H3)."""
    with changing(at, role) as dossier:
        if dossier.battle.kind != "rescue" or role != "attacker":
            raise InputError("only the rescuers in a portal ambush roll for reserves")
        kept = kept_tally(at.battle, dossier.briefing(role))
        return _store(at.battle, kept, roll_reserves(kept.tally, Dice(secrets.token_hex())))


def _store(row: Battle, kept: KeptTally, tally: Tally) -> KeptTally:
    defaults = {"tally": pack(tally), "revision": kept.revision + 1}
    row.tallies.update_or_create(side=ROLES.index(kept.briefing.role), defaults=defaults)
    return KeptTally(kept.briefing, tally, kept.revision + 1)
