from uuid import uuid4

import msgspec

from campaign.services.shipyard import designs
from tests.access.expectation import MEMBERS, PLAYER, PLAYERS, REFEREE, SIGNED_IN, Route
from tests.access.expected import setup
from tests.cast import CRUISER


def design_id(scene):
    return designs.save_design(scene.cast.player, CRUISER, "crossover").id


PARAMETERS = {**setup.PARAMETERS, "design_id": design_id, "ref": lambda scene: str(design_id(scene))}
_OPERATIONS = ("catalogue", "price", "force", "sheet", "import", "export", "designs")
ROUTES = {
    **{f"shipyard:{name}": SIGNED_IN for name in ("index", "import", "export", "force")},
    **{f"api:shipyard-{name}": SIGNED_IN for name in _OPERATIONS},
    "shipyard:new": Route(SIGNED_IN, data={"id": str(uuid4())}),
    "shipyard:edit": PLAYER,
    "shipyard:delete": SIGNED_IN,  # It deletes only from the sender's own library,
    "shipyard:delete-navy": SIGNED_IN,  # and so does this.
    "shipyard:navies": REFEREE,
    "shipyard:sheet": PLAYER,
    "shipyard:faction": Route(PLAYERS, readers=MEMBERS, data={"retire": "Cutter"}),
    "shipyard:forces": MEMBERS,
    "api:shipyard-design": PLAYER,
    "api:faction-designs": Route(REFEREE | PLAYER, data={"faction": "red", "ship": msgspec.to_builtins(CRUISER)}),
}
