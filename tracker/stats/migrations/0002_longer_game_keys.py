from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="digest",
            name="game",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AlterField(
            model_name="report",
            name="scope",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
