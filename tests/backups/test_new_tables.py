"""A new site's tables are made straight from the models, and must be the ones that the migrations make."""

import pytest
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext

from tracker.backups import databases


def schema_of(database):
    """A set of every column, constraint, index and applied migration. Generated names are left out."""
    look, facts = database.introspection, set(MigrationExecutor(database).loader.applied_migrations)
    with database.cursor() as cursor:
        for table in look.table_names(cursor):
            for each in look.get_table_description(cursor, table):
                facts.add((table, each.name, each.type_code, each.display_size, each.null_ok, each.default))
            facts |= {(table, repr(sorted(each.items()))) for each in look.get_constraints(cursor, table).values()}
    # Django's own migrations give this unused table a wider key than its model has.
    return {fact for fact in facts if fact[:2] != ("auth_group_permissions", "id")}


def connect(database):
    if database.connection is None:
        database.connect()


def replay(executor):
    executor.migrate(executor.loader.graph.leaf_nodes())


@pytest.mark.slow
def test_new_tables_are_the_same_as_migrated_ones(db, tmp_path, monkeypatch):
    in_test_database = schema_of(connection)
    if connection.vendor == "sqlite":  # the test database was made from the models: see conftest.py
        monkeypatch.setattr(databases, "create_tables", replay)
        # Django's test case forbids connecting to a second database.
        monkeypatch.setattr(type(connections["default"]), "ensure_connection", connect)
        with CaptureQueriesContext(connection) as on_site, databases.migrated_file(tmp_path / "old", "old") as file:
            assert schema_of(file) ^ in_test_database == set()
        assert list(on_site) == [], "A migration of a backup must use `schema_editor.connection.alias`."
    else:
        with connection.cursor() as cursor:
            cursor.execute("CREATE SCHEMA new_site; SET LOCAL search_path TO new_site")
        databases.create_tables(MigrationExecutor(connection))
        assert schema_of(connection) ^ in_test_database == set()
