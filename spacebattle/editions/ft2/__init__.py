"""Full Thrust, second edition, with More Thrust."""

from importlib.resources import files

from spacebattle.editions.ft2.construction import UNAMENDED, construction_under
from spacebattle.editions.ft2.rules import RULEBOOK
from spacebattle.editions.record import Edition

EDITION = Edition(
    title="Full Thrust second edition",
    place_in_lists=2,
    construction=construction_under(UNAMENDED),
    rulebook=RULEBOOK,
    navies=(files(__name__) / "navies",),
    settings=frozenset({"aft_mount_adds_mass", "fighters_move_first"}),
    building_speed="mass_built_per_turn",
    troop_losses="mass",
)
