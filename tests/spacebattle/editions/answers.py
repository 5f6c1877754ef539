"""Run as a program: prints what the whole product answers under each edition named, with the name itself blanked."""

import json
import re
import sys

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client, override_settings
from django.test.utils import setup_test_environment
from msgspec import to_builtins

from campaign.cli.benchmarks._matches import varied_battles
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.figures import build_turns
from groundbridge.troops.losses import hull_basis
from spacebattle import Battle, Ruleset
from spacebattle.catalogue import starter_designs
from spacebattle.construction import price_ship
from spacebattle.editions import edition_named
from spacebattle.files.design_files import load_designs


def rules_answers(edition):
    rules, navy = Ruleset(edition=edition), starter_designs("empire", edition)
    destroyer = navy.ship("Imperial Star Destroyer")
    battle = Battle(varied_battles(edition, ("standard", "standard"), salvoes=True, vectors=True)[0], 1)
    battle.play()
    exported = edition_named(edition).builder.export_ship(destroyer)
    return {
        "prices": [price_ship(ship, rules) for ship in navy.ships],
        "battle": battle.log(),
        "build time": build_turns(destroyer, CampaignRules(space=rules)),
        "troop losses": hull_basis(destroyer, rules),
        "builder": load_designs(exported, edition=edition).designs,
    }


def site_answers(edition):
    from campaign.models.users import User
    from campaign.services.referee.house_rules import SETTINGS
    from campaign.services.setup import drafts
    from campaign.services.snapshots import head_world

    user, client = User.objects.create_user(edition), Client()
    client.force_login(user)
    wanted = drafts.NewDraft(name=edition, edition=edition, factions=2, systems=8, seed="1")
    world = head_world(drafts.start_campaign(drafts.create_draft(user, wanted)))
    shipyard, editor = (client.get(path, {"rules": edition}).text for path in ("/shipyard/", "/shipyard/new/"))
    return {
        "campaign": [one.treasury for one in world.factions.values()]
        + sorted(repr(ship.design) for _, ship in world.hulls()),
        "settings": [setting.path for setting in SETTINGS if setting.acts_under(world.rules)],
        "is offered": f'<option value="{edition}"' in client.get("/new/").text,
        "shipyard": _words(shipyard),
        "editor": _words(editor) + re.findall(r'name="([\w-]+)"', editor),
        "api": client.get("/api/v1/shipyard/catalogue/", {"rules": edition}).json(),
    }


def _words(page):
    return re.sub(r"<[^>]*>", " ", page).split()


if __name__ == "__main__":
    django.setup()
    setup_test_environment()
    with override_settings(MIGRATION_MODULES=dict.fromkeys(apps.app_configs)):  # the tables alone, which is quicker
        call_command("migrate", run_syncdb=True, verbosity=0)
    for name in sys.argv[1:]:
        print(json.dumps(to_builtins(rules_answers(name) | site_answers(name))).replace(name, "NAME"))
