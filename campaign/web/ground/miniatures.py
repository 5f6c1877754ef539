"""The list of miniatures that a faction owns (X21)."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign.services.access import Access, access_to
from campaign.services.ground.miniatures import fieldable_types, list_miniatures, owned_miniatures
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing, entries_of
from groundbridge.troops.catalogue import LARGEST_FIGURE
from tabletop.errors import InputError


@login_required
def miniatures(request: HttpRequest, slug: str) -> HttpResponse:
    access, faction = access_to(request.user, slug), request.GET.get("faction")
    editing = FormEditing(request, lambda: entries_of(_form(None, access, faction)))
    form = _form(editing.data, access, faction)
    if form.is_valid():
        counts = {str(form.fields[name].label): count for name, count in form.cleaned_data.items() if count}
        try:
            with editing.saving(access.campaign):
                list_miniatures(access, counts, faction)
        except InputError as error:
            form.add_error(None, sentence(error))
        else:
            messages.success(request, "Briefings now keep to this list." if counts else "Briefings may use any unit.")
            return redirect(request.get_full_path())
    return render(request, "ground/miniatures.html", {"access": access, "form": form, "editing": editing})


def _form(data: QueryDict | None, access: Access, faction: str | None) -> forms.Form:
    owned = owned_miniatures(access, faction)
    form = forms.Form(data, label_suffix="")
    for unit_type in fieldable_types(access, faction):
        each = "Models." if unit_type.is_vehicle else f"Figures; a unit needs {unit_type.full_strength}."
        form.fields[f"own-{unit_type.name.encode().hex()}"] = forms.IntegerField(
            label=unit_type.name,
            help_text=each,
            initial=owned.get(unit_type.name),
            min_value=0,
            max_value=LARGEST_FIGURE,
            required=False,
        )
    return form
