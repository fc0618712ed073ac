from typing import Any

from django.db import migrations, models

from tracker.money.currencies import assumed_scale


def assume_scales(apps: Any, schema_editor: Any) -> None:
    clubs = apps.get_model("clubs", "Club").objects.using(schema_editor.connection.alias)
    for currency in set(clubs.values_list("currency", flat=True)):
        clubs.filter(currency=currency).update(**assumed_scale(currency))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField("club", "digits", models.PositiveSmallIntegerField(default=0), preserve_default=False),
        migrations.AddField("club", "digits_confirmed", models.BooleanField(default=True)),
        migrations.RunPython(assume_scales),
    ]
