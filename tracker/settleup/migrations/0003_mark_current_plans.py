from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, Max


def mark_current_plans(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each tab's latest plan is the current one. The plan job then checks them all."""
    database = schema_editor.connection.alias
    plans = apps.get_model("settleup", "Plan").objects.using(database)
    entries = apps.get_model("ledger", "Entry").objects.using(database)
    jobs = apps.get_model("jobs", "Job").objects.using(database)
    latest = plans.order_by().values("club", "table").annotate(latest=Max("pk")).values("latest")
    for plan in list(plans.filter(pk__in=latest)):
        before = entries.filter(club=plan.club_id, logged_at__lte=plan.made_at).aggregate(last=Max("pk"))
        plans.filter(pk=plan.pk).update(current=True, last_entry_id=before["last"] or 0)
    for club_id in set(plans.values_list("club", flat=True)):
        jobs.get_or_create(kind="plan", key=str(club_id))
        jobs.filter(kind="plan", key=str(club_id)).update(asked=F("asked") + 1)


class Migration(migrations.Migration):
    dependencies = [("settleup", "0002_adjusted_plans"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(mark_current_plans, migrations.RunPython.noop)]
