"""How a file in `expected/` says who may use each of a feature's routes.

It has `ROUTES`, from a route's name to an audience or a `Route`, and may have `PARAMETERS`, from the name of a URL
parameter to its value, or to a function that makes one from the `Scene`. In the cast, `player` (red) attacks `enemy`
(blue), and `ally` (green) is in no battle.
"""

from dataclasses import dataclass, field

REFEREE = frozenset({"referee"})
PLAYER = frozenset({"player"})
PLAYERS = frozenset({"player", "ally", "enemy"})
MEMBERS = REFEREE | PLAYERS
FIGHTERS = frozenset({"player", "enemy"})
AT_BATTLE = REFEREE | FIGHTERS
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"signed-out"}


@dataclass(frozen=True)
class Route:
    """`who` gets past the door, and everyone else is refused.

    `readers` is the audience of GET, if that differs. `stage` is how far the campaign has got: taking `orders`, at a
    `space` or a `ground` battle, with the space result `reported` by red, or in the `next-turn`. `data` is sent as
    the form, or laid over the least body that an API operation's type allows; a value may be a function of the scene.
    `parameters` replaces some of the file's.
    """

    who: frozenset
    readers: frozenset | None = None
    stage: str = "orders"
    data: dict = field(default_factory=dict)
    parameters: dict = field(default_factory=dict)

    def audience(self, method):
        return self.readers if method == "get" and self.readers is not None else self.who
