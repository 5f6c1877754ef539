"""Tags for ground briefings."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from campaign.web.ground.tablemap import table_drawing
from groundbridge.battle import Role
from groundbridge.briefing import Briefing
from groundbridge.table import Table
from groundbridge.troops import Unit, UnitType
from groundbridge.wording import decimal_text, strength_text

register = template.Library()

_MOST_TICK_BOXES = 20


@register.inclusion_tag("ground/table_map.html")
def table_map(table: Table, role: Role | None = None) -> dict[str, object]:
    """A table to scale, as `role` or else the referee reads it. Use it once a page for each reader."""
    return table_drawing(table, role, f"map-{role or 'referee'}")


@register.simple_tag
def qr_code(url: str) -> SafeString:
    return mark_safe(segno.make(url, error="m").svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr"))


@register.filter
def tick_boxes(unit: Unit) -> range:
    """One for each figure, unless the unit is a vehicle or too large to tick off."""
    return range(0 if unit.type.is_vehicle or unit.strength > _MOST_TICK_BOXES else unit.strength)


@register.filter
def has_estimates(briefing: Briefing) -> bool:
    return any(one.unit.type.estimate for one in briefing.fielded)


@register.filter
def traits(unit_type: UnitType) -> str:
    named = {
        "officer": unit_type.officer,
        "comm link": unit_type.comm_link,
        "space armour": unit_type.space_armour,
        "fits corridors": unit_type.is_vehicle and unit_type.boards,
        f"attack {unit_type.attack}": unit_type.attack,
    }
    return ", ".join(name for name, present in named.items() if present)


@register.filter
def spaces(unit_type: UnitType) -> str:
    return decimal_text(unit_type.spaces)


@register.filter
def strength(unit_type: UnitType) -> str:
    full = strength_text(Unit(id="", name="", type=unit_type))
    return f"{unit_type.kind.replace('-', ' ').capitalize()}: {full}" if unit_type.is_vehicle else full
