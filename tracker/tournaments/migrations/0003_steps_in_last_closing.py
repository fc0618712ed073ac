from typing import Any

from django.db import migrations


def mark_steps_in_force(apps: Any, schema_editor: Any) -> None:
    steps = apps.get_model("tournaments", "Step").objects.using(schema_editor.connection.alias)
    steps.filter(undone=False).update(in_last_closing=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_correctable_steps")]

    operations = [migrations.RunPython(mark_steps_in_force, migrations.RunPython.noop)]
