from typing import Any

from django.db import migrations, models

from tracker.money.currencies import assumed_scale


def assume_scales(apps: Any, schema_editor: Any) -> None:
    entries, limits = (
        apps.get_model("bankroll", name).objects.using(schema_editor.connection.alias) for name in ("Entry", "Limit")
    )
    for rows in (entries, limits):
        for currency in set(rows.values_list("currency", flat=True)):
            rows.filter(currency=currency).update(**assumed_scale(currency))
    imported = [entry for entry in entries.exclude(upload=None).only("source") if entry.source]
    for entry in imported:
        game_id, start, currency, result = entry.source
        entry.source = {"id": game_id, "start": start, "currency": currency, "result": result}
        entry.source |= assumed_scale(currency)
    entries.bulk_update(imported, ["source"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("bankroll", "0001_initial")]

    operations = [
        migrations.AddField("entry", "digits", models.PositiveSmallIntegerField(default=0), preserve_default=False),
        migrations.AddField("entry", "digits_confirmed", models.BooleanField(default=True)),
        migrations.AddField("limit", "digits", models.PositiveSmallIntegerField(default=0), preserve_default=False),
        migrations.AddField("limit", "digits_confirmed", models.BooleanField(default=True)),
        migrations.RunPython(assume_scales),
    ]
