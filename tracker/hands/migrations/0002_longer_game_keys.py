from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hands", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="hand",
            name="game",
            field=models.CharField(max_length=100),
        ),
    ]
