"""The first release stored only the Splits rules that differed from its defaults. Store them all."""

from typing import Any

from django.db import migrations

from tracker.clubs.stored_rules import from_v1_rules


def store_every_rule(apps: Any, schema_editor: Any) -> None:
    for model in ("clubs.Club", "nights.Night"):
        rows = apps.get_model(model).objects.using(schema_editor.connection.alias)
        for pk, rules in list(rows.values_list("pk", "house_rules")):
            rows.filter(pk=pk).update(house_rules=from_v1_rules(rules))


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_store_the_scale"),
        ("nights", "0002_longer_game_keys"),
        ("hands", "0002_longer_game_keys"),
    ]

    operations = [migrations.RunPython(store_every_rule, migrations.RunPython.noop)]
