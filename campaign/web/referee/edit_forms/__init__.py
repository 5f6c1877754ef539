"""A form for each of the referee's typed edits, filled in from the unfogged view."""

from campaign.web.referee.edit_forms import factions, forces
from campaign.web.referee.edit_forms.base import EditForm

GROUPS: dict[str, tuple[type[EditForm], ...]] = {
    "Fleets and ships": forces.FLEET_FORMS,
    "Squadrons, troops and zones": forces.GROUND_FORMS,
    "Factions": factions.FORMS,
}
BY_KIND = {form.kind: form for forms in GROUPS.values() for form in forms}
