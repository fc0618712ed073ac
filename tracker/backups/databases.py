"""Copying rows between two databases, SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from tracker.clubs.errors import RefusedError


@contextmanager
def migrated_file(path: Path, name: str) -> Iterator[BaseDatabaseWrapper]:
    """Open an SQLite file as a second Django database, migrated to this release. Messages call it `name`."""
    alias = str(path)
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(wanted)["default"]
    try:
        file = connections[alias]
        executor = checked_executor(file, name)
        if executor.loader.applied_migrations:
            executor.migrate(executor.loader.graph.leaf_nodes())
        else:
            create_tables(executor)
        yield file
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def checked_executor(database: BaseDatabaseWrapper, name: str) -> MigrationExecutor:
    """Return the migration executor, after refusing a database that a later release has migrated."""
    executor = MigrationExecutor(database)
    known = {*executor.loader.disk_migrations}
    known |= {old for each in executor.loader.disk_migrations.values() for old in each.replaces}
    if unknown := executor.loader.applied_migrations.keys() - known:
        raise RefusedError(
            f"{name} is from a later version of Homegame than this one: it has the migration {'.'.join(min(unknown))}. "
            "Nothing was changed. Update, and try again."
        )
    return executor


def create_tables(executor: MigrationExecutor) -> None:
    """Fill an empty database with today's tables, and record every migration as applied, in one transaction.

    Replaying the migrations gives the same tables and takes many times as long. So a migration may convert rows that
    are there, but must not add anything that a new site needs.
    """
    executor.recorder.ensure_schema()
    with executor.connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in executor.loader.disk_migrations:
            executor.recorder.record_applied(app, name)


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace every row of the target in one transaction. Primary keys stay the same."""
    models, quote = apps.get_models(include_auto_created=True), target.ops.quote_name
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields = model._meta.concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            rows = model._base_manager.using(source.alias).order_by("pk").values_list(*(f.attname for f in fields))
            stream = rows.iterator(200)
            while batch := list(islice(stream, 200)):
                values = [[f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)] for row in batch]
                cursor.executemany(insert, values)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
