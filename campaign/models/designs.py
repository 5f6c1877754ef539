"""Each person's own library of ship and squadron designs."""

import uuid

from django.db import models

from campaign.models.packing import unwrap, wrap
from campaign.models.users import User
from spacebattle.files.design_files import DesignFile
from spacebattle.ruleset import EditionName
from spacebattle.ships.designs import ShipDesign, SquadronDesign


class LibraryDesign(models.Model):
    """A design that only its owner sees. A campaign takes a copy, so editing this one changes no fleet."""

    class Kind(models.TextChoices):
        SHIP = "ship"
        SQUADRON = "squadron"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="designs")
    rules = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=100)
    # A design file that holds this one design.
    document = models.JSONField()
    saved_at = models.DateTimeField(auto_now=True)

    exported = False

    class Meta:
        ordering = ["rules", "kind", "name"]
        constraints = [models.UniqueConstraint(fields=["owner", "rules", "kind", "name"], name="one_design_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def edition(self) -> EditionName:
        return self._file.rules

    @property
    def design(self) -> ShipDesign | SquadronDesign:
        file = self._file
        return file.ships[0] if file.ships else file.squadrons[0]

    @property
    def _file(self) -> DesignFile:
        file: DesignFile = unwrap(self.document, DesignFile)
        return file

    def hold(self, design: ShipDesign | SquadronDesign, edition: EditionName) -> None:
        self.rules, self.name = edition, design.name
        self.kind = self.Kind.SHIP if isinstance(design, ShipDesign) else self.Kind.SQUADRON
        self.document = wrap(DesignFile.of([design], edition))
