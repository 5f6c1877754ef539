"""How a computer captain uses reaction markers, and deals with the enemy's."""

from msgspec.structs import replace

from spacebattle.decisions import Answer, Decision, MoveDecision, Moves, SquadronMove, SquadronMoveOptions
from spacebattle.geometry import Located, course_toward, distance, is_within, toward
from spacebattle.modules.reaction_fighters.decisions import MARK, Chosen, EscortDecision, ReactionDecision
from spacebattle.views import CONTACT, SideView, SquadronView

_STRIKE_OPTIONS = frozenset({"attack", "torpedo", "needler"})
_ATTACK_RANGE = 6
_PATROL_RADIUS = 12
_FIRING_RANGE = 3
"""Near enough to shoot, and out of contact, so that the reacting squadron keeps its first shot."""


def counsel(view: SideView, decision: Decision, draft: Answer | None) -> Answer | None:
    if isinstance(decision, ReactionDecision):
        return Chosen(_patrols(view, decision))
    if isinstance(decision, EscortDecision):
        return Chosen(tuple(name for name in decision.squadrons if name not in decision.dogfighting))
    if isinstance(decision, MoveDecision) and isinstance(draft, Moves):
        if view.phase == "reaction-move":
            return _react(view, decision, draft)
        return _pin_patrols(view, decision, draft)
    return draft


def _is_dogfighter(squadron: SquadronView) -> bool:
    return bool(squadron.endurance) and _STRIKE_OPTIONS.isdisjoint(squadron.options)


def _patrols(view: SideView, decision: ReactionDecision) -> tuple[str, ...]:
    """Interceptors near our ships patrol, with enough others to meet each squadron that could strike this turn."""
    ships = [ship for ship in view.ships.values() if not ship.hidden]
    raiders = [
        enemy
        for enemy in view.enemy_squadrons.values()
        if "interceptor" not in enemy.options
        and any(is_within(enemy, ship, 2 * enemy.speed + _ATTACK_RANGE + ship.velocity) for ship in ships)
    ]
    at_hand = [
        squadron
        for squadron in map(view.squadrons.__getitem__, decision.squadrons)
        if _is_dogfighter(squadron) and any(is_within(squadron, ship, _PATROL_RADIUS) for ship in ships)
    ]
    at_hand.sort(key=lambda squadron: "interceptor" not in squadron.options)
    interceptors = sum("interceptor" in squadron.options for squadron in at_hand)
    return tuple(squadron.id for squadron in at_hand[: max(interceptors, len(raiders))])


def _close_on(squadron: SquadronView, goal: Located, reach: float, gap: float) -> SquadronMove:
    x, y = toward((squadron.x, squadron.y), (goal.x, goal.y), reach, stop_short=gap)
    return SquadronMove(squadron.id, x, y, course_toward(goal.x - x, goal.y - y))


def _react(view: SideView, decision: MoveDecision, draft: Moves) -> Moves:
    """Spread the patrols over the enemy squadrons in reach, the unmarked first, since those reply too late."""
    landings = {move.squadron: move for move in draft.squadrons if move.land_on}
    hunted: list[str] = []
    moves = []
    for options in decision.squadrons:
        squadron = view.squadrons[options.squadron]
        quarry = _quarry(view, squadron, options, hunted)
        if quarry:
            hunted.append(quarry.id)
            moves.append(_close_on(squadron, quarry, options.reach, _FIRING_RANGE))
        else:
            moves.append(landings.get(squadron.id) or _keep_station(view, squadron, options))
    return Moves(tuple(moves))


def _quarry(
    view: SideView, squadron: SquadronView, options: SquadronMoveOptions, hunted: list[str]
) -> SquadronView | None:
    if options.dogfighting or not squadron.endurance:
        return None
    in_reach = [e for e in view.enemy_squadrons.values() if distance(squadron, e) < options.reach + _ATTACK_RANGE]
    return min(in_reach, key=lambda e: (MARK in e.marks, hunted.count(e.id), distance(squadron, e)), default=None)


def _keep_station(view: SideView, squadron: SquadronView, options: SquadronMoveOptions) -> SquadronMove:
    home = view.ships.get(squadron.home or "")
    if options.dogfighting or home is None or home.hidden:
        return SquadronMove(squadron.id, squadron.x, squadron.y, squadron.facing)
    return _close_on(squadron, home, options.reach, _FIRING_RANGE)


def _pin_patrols(view: SideView, decision: MoveDecision, draft: Moves) -> Moves:
    """Send dogfighters into contact with marked squadrons, which must then stay or take a free shot."""
    flying = [squadron for squadron in view.squadrons.values() if squadron.status == "flying"]
    has_bombers = any(s.endurance and not _STRIKE_OPTIONS.isdisjoint(s.options) for s in flying)
    patrols = [
        enemy
        for enemy in view.enemy_squadrons.values()
        if MARK in enemy.marks and not any(is_within(enemy, squadron, CONTACT) for squadron in flying)
    ]
    pins = {}
    for options in decision.squadrons:
        squadron = view.squadrons[options.squadron]
        if (
            options.dogfighting
            or not _is_dogfighter(squadron)
            or not (has_bombers or "interceptor" in squadron.options)
        ):
            continue
        if in_reach := [enemy for enemy in patrols if distance(squadron, enemy) <= options.reach]:
            patrol = min(in_reach, key=lambda enemy: distance(squadron, enemy))
            patrols.remove(patrol)
            pins[squadron.id] = _close_on(squadron, patrol, options.reach, CONTACT / 2)
    if not pins:
        return draft
    return replace(draft, squadrons=(*pins.values(), *(move for move in draft.squadrons if move.squadron not in pins)))
