from django import forms


class PackForm(forms.Form):
    reinforcements = forms.BooleanField(
        label="Random reinforcements",
        required=False,
        initial=True,
        help_text="Without them, a Star Destroyer and a shuttle start with the picket.",
    )
    file = forms.FileField(
        label="Your own ships",
        required=False,
        help_text="A design file, or a file from the community's builder. Each ship replaces the one of its name.",
    )
