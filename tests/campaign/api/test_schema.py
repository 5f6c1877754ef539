from io import StringIO

from django.core.management import call_command


def test_the_schema_is_valid_openapi_and_describes_every_operation_without_a_warning():
    written = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", stdout=written)
    assert '"/api/v1/campaigns/{slug}/"' in written.getvalue()
    for released in ("games_read_game", "record_enter_space_result", "scenarios_get_hoth_pack"):
        assert f'"operationId": "{released}"' in written.getvalue()
