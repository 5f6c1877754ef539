"""A page asks an edition's record, and never compares its name."""

from django import template

from spacebattle.editions import edition_named
from spacebattle.ruleset import EditionName

register = template.Library()

register.simple_tag(edition_named, name="edition_named")


@register.filter
def reads(edition: EditionName, setting: str) -> bool:
    return edition_named(edition).reads(setting)
