from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def protected(to: str, **options: Any) -> Any:
    return models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to=to, **options)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RenameField("step", "did", "kind"),
        migrations.AlterField("step", "player", protected("clubs.player", null=True, related_name="+")),
        migrations.AddField("step", "at", models.DateTimeField(null=True)),
        migrations.AddField("step", "original", protected("tournaments.step", null=True, related_name="+")),
        migrations.AddField("step", "in_last_closing", models.BooleanField(default=False)),
        migrations.AddField("step", "from_table", models.IntegerField(default=0)),
        migrations.AddField("step", "pending", models.BooleanField(default=False)),
        migrations.AddField("step", "way", models.CharField(blank=True, max_length=10)),
        migrations.AddField("step", "rounded", models.BooleanField(default=False)),
        migrations.AddField("step", "play_for", models.BigIntegerField(null=True)),
        migrations.CreateModel(
            "Revision",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("added", models.JSONField(default=list)),
                ("removed", models.JSONField(default=list)),
                ("was_closed", models.BooleanField(default=False)),
                ("seat_order", models.JSONField(default=list)),
                ("club", protected("clubs.club", related_name="+")),
                ("tournament", protected("tournaments.tournament", related_name="revisions")),
            ],
        ),
    ]
