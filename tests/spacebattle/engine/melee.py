"""Random battles with every system in them, and a player who picks at random from a decision's own options."""

from random import Random

from spacebattle import decisions as d
from spacebattle.command import BoardingFight
from spacebattle.construction import system_types
from spacebattle.editions import rulebook_for
from spacebattle.geometry import course_toward, distance, points_off, toward
from spacebattle.ruleset import Ruleset
from spacebattle.setup import (
    Asteroid,
    BattleSetup,
    Doctrine,
    LandingEntry,
    Marines,
    Placement,
    Planet,
    ShipEntry,
    Side,
    SquadronEntry,
)
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign

OPTIONS = [(), ("interceptor", "fast"), ("attack", "heavy"), ("torpedo", "needler"), ("hyperspace", "long-range")]
STAPLES = (
    [Fitting("battery-b", "PFS")],
    [Fitting("beam-2", "FP F FS"), Fitting("fire-control", count=2), Fitting("magazine", capacity=3), Fitting("pds")],
)
RARE_ACTIONS = {"jump": 0.02, "roll": 0, "cloak": 0.2, "reflex": 0.3, "arm-nova": 0.3}


def corridor_fight(attackers, defenders, dice):
    return BoardingFight(dice.roll() > 3, attackers.sgp // 2, defenders.sgp // 2)


def random_ship(rng, key, rules):
    kinds = [kind for kind in system_types(rules).values() if kind.fitted]
    systems = [*STAPLES[rules.edition == "fleetbook"], Fitting("fighter-bay", count=rng.randint(1, 3))]
    for kind in rng.sample(kinds, 7):
        systems.append(Fitting(kind.type, "F" if kind.arc_counts else "", capacity=3 if kind.capacity else 0))
    arrival = Placement(x=rng.uniform(-9, 9), y=rng.uniform(0, 40), turn=2) if rng.random() < 0.1 else None
    is_subship = "subships" in rules.modules and arrival is None and rng.random() < 0.4
    systems += [Fitting("cloak")] * is_subship
    return ShipEntry(
        id=key,
        name=f"Ship {key}",
        design=ShipDesign(name=f"Class {key}", mass=rng.choice([16, 30, 60]), thrust=6, systems=tuple(systems)),
        marines=Marines(sgp=200, armoured_sgp=100) if rng.random() < 0.7 else Marines(),
        placement=arrival,
        subship=is_subship,
        crew_quality=rng.choice([6, 8, 10, 12]),
    )


def random_side(rng, name, rules, holds_planet):
    ships = [random_ship(rng, f"{name}{n}", rules) for n in range(3)]
    squadrons = [
        SquadronEntry(
            id=f"{name}q{n}",
            name=f"Squadron {name}{n}",
            design=SquadronDesign(name="Fighter", options=rng.choice(OPTIONS), ace=rng.random() < 0.5),
            home=ships[n].id if n < 3 else None,
        )
        for n in range(4)
    ]
    landings = [
        LandingEntry(id=f"{name}l1", ship=ships[0].id, zone="North", units=("u1",), shuttle="s", shuttle_hits=3),
        LandingEntry(id=f"{name}l2", ship=ships[1].id, zone="South", units=("u2",)),
    ]
    if holds_planet:
        systems = (Fitting("battery-c", "PFS"), Fitting("pdaf"), Fitting("pds"), Fitting("fighter-bay"))
        design = ShipDesign(name="Fort", hull="base", mass=20, systems=systems)
        ships.append(ShipEntry(id=f"{name}b", name="Fort", design=design, zone="North"))
        speeders = SquadronDesign(name="Speeder", options=("speeder",))
        squadrons.append(SquadronEntry(id=f"{name}s", name="Speeders", design=speeders, home=f"{name}b"))
    ships.append(ShipEntry(id=f"{name}d", name="Decoy", design=ships[0].design, dummy=True))
    return Side(
        name=name,
        ships=tuple(ships),
        squadrons=tuple(squadrons),
        landings=() if holds_planet else tuple(landings),
        doctrine=Doctrine(break_off_percent=90, bombard=("North",)),
    )


def random_setup(seed, **settings):
    rng = Random(seed)
    rules = Ruleset(ships_surrender=seed % 5 == 0, wreck_debris=seed % 2 == 0, **settings)
    return BattleSetup(
        rules=rules,
        sides=(random_side(rng, "A", rules, False), random_side(rng, "B", rules, True)),
        planet=Planet(name="Hoth", zones=("North", "South"), holder="B" if seed % 2 else None),
        asteroids=(Asteroid(x=3, y=20, velocity=1, damage_points=4),),
        separation=rng.choice([20, 44]),
        turn_limit=9,
    )


class RandomPlayer:
    """Seeds itself from each decision, so that it answers alike before and after a battle is saved."""

    def __init__(self, seed):
        self.seed = seed

    def decide(self, view, decision):
        rng = Random(f"{self.seed} {decision.side} {decision.number}")
        answer = getattr(self, type(decision).__name__, None)
        draft = answer(rng, view, decision) if answer else None
        return rulebook_for(view.rules, view.scenario).counsel(view, decision, draft)

    def OrdersDecision(self, rng, view, decision):
        return d.Orders(tuple(self.order(rng, view, options) for options in decision.ships))

    def order(self, rng, view, options):
        offers = [offer for offer in options.actions if rng.random() < RARE_ACTIONS.get(offer.name, 0.5)]
        offers = [offer for offer in offers if offer.alone][:1] or offers
        actions = tuple(
            d.Action(offer.name, target, min(offer.most_amount, 2))
            for offer in offers
            for target in rng.sample(offer.targets or [""], min(offer.most, len(offer.targets) or 1))
        )
        if any(offer.steady for offer in offers):
            return d.ShipOrder(options.ship, actions=actions)
        ship = view.ships[options.ship]
        goal = min(view.contacts.values(), key=lambda contact: distance(ship, contact), default=ship)
        wanted = points_off(ship.course, goal.x - ship.x, goal.y - ship.y)
        turn, accelerate = min(
            options.manoeuvres(), key=lambda move: abs(move[0] - wanted) + abs(ship.velocity + move[1] - 5) / 3
        )
        return d.ShipOrder(options.ship, turn, accelerate, actions)

    def MoveDecision(self, rng, view, decision):
        missiles = tuple(
            d.MissileMove(one.missile, rng.uniform(0, one.reach), rng.randint(-1, 1)) for one in decision.missiles
        )
        if not decision.squadrons:
            return d.Moves(missiles=missiles)
        options = rng.choice(decision.squadrons)
        if options.carriers and rng.random() < 0.5:
            return d.Moves((d.SquadronMove(options.squadron, land_on=options.carriers[0]),))
        squadron = view.squadrons[options.squadron]
        goal = rng.choice([*view.contacts.values(), *view.enemy_squadrons.values(), squadron])
        x, y = toward((squadron.x, squadron.y), (goal.x, goal.y), options.reach, stop_short=rng.choice([0.5, 3]))
        return d.Moves((d.SquadronMove(squadron.id, x, y, course_toward(goal.x - x, goal.y - y)),))

    def AttackDecision(self, rng, view, decision):
        targets = [(options.attacker, rng.choice(options.targets)) for options in decision.attackers]
        return d.Attacks(tuple(d.Attack(key, target.id, rng.choice(("", *target.aims))) for key, target in targets))

    BoardingDecision = AttackDecision

    def FireDecision(self, rng, view, decision):
        options = rng.choice(decision.ships)
        target = rng.choice(options.targets)
        channels, weapons = {None}, []
        for bearing in rng.sample(target.weapons, len(target.weapons)):
            wider = channels | {d.fire_control_channel(bearing, target.id)}
            if len(wider) - 1 <= options.fire_controls:
                channels = wider
                weapons.append(bearing.weapon)
        return d.Fire(options.ship, (d.Volley(target.id, tuple(weapons), rng.choice(("", *target.aims))),))

    def RepairDecision(self, rng, view, decision):
        return d.Repairs(tuple(d.RepairJob(one.ship, rng.choice(one.systems), one.parties) for one in decision.ships))


def random_players(seed):
    return {"A": RandomPlayer(seed), "B": RandomPlayer(seed)}
