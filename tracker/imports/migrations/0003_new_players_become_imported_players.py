from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_new_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    imported_player = apps.get_model("imports", "ImportedPlayer")
    batch: Any = apps.get_model("imports", "Batch")
    links = batch.new_players.through.objects.using(database)
    players = set(links.filter(batch__stage="done").values_list("batch__club", "player"))
    imported_player.objects.using(database).bulk_create(
        imported_player(club_id=club_id, player_id=player_id, was_archived=False)
        for club_id, player_id in sorted(players)
    )


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_tasks_and_imported_players")]

    operations = [
        migrations.RunPython(copy_new_players, migrations.RunPython.noop),
        migrations.RemoveField(model_name="batch", name="new_players"),
    ]
