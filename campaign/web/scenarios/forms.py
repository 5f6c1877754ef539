from typing import Any

from django import forms

from spacebattle.scenarios import Switch


class PackForm(forms.Form):
    def __init__(self, *args: Any, switches: tuple[Switch, ...]) -> None:
        super().__init__(*args)
        for switch in switches:
            self.fields[switch.name] = forms.BooleanField(
                label=switch.label, required=False, initial=True, help_text=switch.when_off
            )
        self.fields["file"] = forms.FileField(
            label="Your own ships",
            required=False,
            help_text="A design file, or a file from the community's builder. Each ship replaces the one of its name.",
        )
