"""One faction's navy and starting ships."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from campaign.services.shipyard.designs import ShelfDesign
from campaign.strategy.presets import CampaignPlan, FactionPlan
from campaign.strategy.presets.founding import balanced_force
from campaign.strategy.presets.plans import LARGEST_NAVY, MOST_OF_A_DESIGN
from campaign.web.shipyard.listing import Listed, listed
from spacebattle.construction import price_ship
from spacebattle.ships.designs import ShipDesign

_KEEP, _STARTERS, _LIBRARY = "keep", "starters", "library:"


class NavyForm(forms.Form):
    navy = forms.ChoiceField()

    def __init__(
        self, data: QueryDict | None, plan: CampaignPlan, index: int, library: Mapping[str, Sequence[ShipDesign]]
    ) -> None:
        self.faction, self._plan, self._library = plan.factions[index], plan, library
        super().__init__(data, prefix=f"faction{index}", label_suffix="")
        self.fields["navy"] = forms.ChoiceField(choices=self._choices(), initial=self._present_choice())
        self.budget = plan.budget_of(self.faction)
        self.problems = list(plan.navy_problems(self.faction))
        self.left_out: list[str] = []
        own = {design.name for design in self.faction.ships}
        self._designs = sorted(plan.designs_of(self.faction).ships, key=lambda one: (one.name not in own, one.mass))
        # The starter designs that fill the gaps in a navy of the club's own.
        self.lent = [design.name for design in self._designs if own and design.name not in own]
        self._prices = plan.starting_prices(self.faction)
        self._shown = self.faction.starting_ships or balanced_force(plan, self.faction)
        if plan.forces == "bought":
            for number, design in enumerate(self._designs):
                self.fields[f"count{number}"] = forms.IntegerField(
                    min_value=0,
                    max_value=MOST_OF_A_DESIGN,
                    required=False,
                    initial=self._shown.get(design.name),
                    widget=forms.NumberInput({"placeholder": "0", "aria-label": f"How many {design.name}"}),
                )

    def _choices(self) -> list[tuple[str, str]]:
        choices = [(_STARTERS, f"{self.faction.navy.capitalize()} starters")]
        if self._present_choice() == _KEEP:
            choices.append((_KEEP, f"As chosen before ({len(self.faction.ships)})"))
        for navy, ships in self._library.items():
            choices.append((_LIBRARY + navy, f"{navy or 'Your ships in no navy'} ({len(ships)})"))
        return choices

    def _present_choice(self) -> str:
        """The draft holds a copy, which the library may since have left behind."""
        if not self.faction.ships:
            return _STARTERS
        same = (navy for navy in self._library if self._legal_ships(navy) == self.faction.ships)
        return next((_LIBRARY + navy for navy in same), _KEEP)

    def _legal_ships(self, navy: str) -> tuple[ShipDesign, ...]:
        return tuple(design for design in self._library[navy] if price_ship(design, self._plan.rules.space).legal)

    def clean_navy(self) -> str:
        choice: str = self.cleaned_data["navy"]
        if choice.startswith(_LIBRARY):
            count = len(self._legal_ships(choice.removeprefix(_LIBRARY)))
            if not count:
                raise forms.ValidationError("None of its ships is legal under this campaign's rules.")
            if count > LARGEST_NAVY:
                raise forms.ValidationError(f"A navy may have at most {LARGEST_NAVY} designs.")
        return choice

    @cached_property
    def rows(self) -> list[tuple[Listed, int, forms.BoundField | None]]:
        """Each design, its price with fighters, and its field if the starting forces are bought."""
        entries = listed((ShelfDesign("", design) for design in self._designs), self._plan.rules.space)
        counts = [self[name] for name in self.fields if name != "navy"]
        return [
            (entry, self._prices[entry.item.design.name], counts[number] if counts else None)
            for number, entry in enumerate(entries)
        ]

    @property
    def has_table_only(self) -> bool:
        return any(entry.table_only for entry, _, _ in self.rows)

    @property
    def cost(self) -> int:
        return sum(self._prices.get(name, 0) * count for name, count in self._counts().items())

    @property
    def left(self) -> int:
        return self.budget - self.cost

    def _counts(self) -> Mapping[str, int]:
        if not self.is_bound or self._plan.forces != "bought":
            return self._shown
        self.is_valid()
        typed = {design.name: self.cleaned_data.get(f"count{number}") for number, design in enumerate(self._designs)}
        return {name: count for name, count in typed.items() if count}

    def planned(self) -> FactionPlan:
        """A new navy starts with a balanced force, which stays one until a number is changed."""
        choice = self.cleaned_data["navy"]
        if choice == _STARTERS != self._present_choice():
            return replace(self.faction, ships=(), starting_ships={})
        if choice != self._present_choice():
            navy = choice.removeprefix(_LIBRARY)
            ships = self._legal_ships(navy)
            self.left_out = [design.name for design in self._library[navy] if design not in ships]
            return replace(self.faction, ships=ships, starting_ships={})
        if self.data.get("balance") == self.prefix:
            return replace(self.faction, starting_ships={})
        counts = self._counts()
        return self.faction if counts == dict(self._shown) else replace(self.faction, starting_ships=dict(counts))
