"""Inserting many rows of one model.

Unlike `bulk_create`, this builds each statement before it takes SQLite's write lock, which is then held far more
briefly.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby

from django.db import connections
from django.db.models import Field, Model

from tracker.ledger.models import Account, Kind

_VALUES_A_STATEMENT = 10_000
_PLAIN_TYPES = {int, bool, str, type(None), Account, Kind}  # the database takes these as they are


def insert(rows: Sequence[Model]) -> None:
    """Save new rows, and set their ids. Make them only after saving the rows that they refer to."""
    if rows:
        for row, pk in zip(rows, insert_values(type(rows[0]), [vars(row) for row in rows]), strict=True):
            row.pk = pk


def insert_values(model: type[Model], rows: Sequence[Mapping[str, object]]) -> list[int]:
    """Save new rows without making instances, which is slow. Returns their ids.

    Each row has values by attribute name, such as `player_id`. Rows that lack a field share one default for it.
    """
    if not rows:
        return []
    connection, columns = connections["default"], _columns(model, rows)
    quote = connection.ops.quote_name
    start = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    one_row, size = f"({', '.join(['%s'] * len(columns))})", _VALUES_A_STATEMENT // len(columns)
    prepared, ids = list(zip(*columns.values(), strict=True)), list[int]()
    for first in range(0, len(prepared), size):
        some = prepared[first : first + size]
        statement, values = f"{start} VALUES {', '.join([one_row] * len(some))}", list(chain.from_iterable(some))
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                # With RETURNING the lock is held until the last row is fetched, and each fetch waits for the GIL.
                cursor.execute(statement, values)
                ids += range(cursor.lastrowid - len(some) + 1, cursor.lastrowid + 1)
            else:
                cursor.execute(f"{statement} RETURNING id", values)
                ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


def _columns(model: type[Model], rows: Sequence[Mapping[str, object]]) -> dict[str, Sequence[object]]:
    """The values for each column. One that is NULL in every row is left out."""
    columns = {}
    for field in model._meta.concrete_fields:
        if not field.primary_key:
            name, default = field.attname, field.get_default()
            values = _for_database(field, [row.get(name, default) for row in rows])
            if any(value is not None for value in values):
                columns[str(field.column)] = values
    return columns


def _for_database(field: "Field[object, object]", values: Sequence[object]) -> Sequence[object]:
    """A run of equal values is converted once."""
    if set(map(type, values)) <= _PLAIN_TYPES:
        return values
    connection, converted = connections["default"], list[object]()
    for value, run in groupby(values):
        converted += [field.get_db_prep_save(value, connection)] * len(list(run))
    return converted
