"""Reading with several queries while others write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from django.db import Error, connection

# Not `atomic`, which on SQLite would take the write lock.
_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_WRITES = ("INSERT", "UPDATE", "DELETE", "SAVEPOINT", "BEGIN")

_deferred_writes: ContextVar[list[Callable[[], object]] | None] = ContextVar("deferred_writes", default=None)


@contextmanager
def snapshot() -> Iterator[None]:
    """A read-only transaction: every query inside sees the same data, and no writer is blocked. It may be nested."""
    if _deferred_writes.get() is not None:
        yield
        return
    deferred: list[Callable[[], object]] = []
    token = _deferred_writes.set(deferred)
    try:
        with _read_only_transaction():
            yield
    finally:
        _deferred_writes.reset(token)
    for write in deferred:
        write()


def after_snapshot(write: Callable[[], object]) -> None:
    """Make a write that a read leads to, such as filling a cache, when the snapshot ends. With none, make it now."""
    deferred = _deferred_writes.get()
    if deferred is None:
        write()
    else:
        deferred.append(write)


@contextmanager
def _read_only_transaction() -> Iterator[None]:
    """It begins with the first query, so a page that has none works without the database."""
    begun = False

    def read(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal begun
        if sql.startswith(_WRITES):  # SQLite would refuse it only if another write had just landed
            raise RuntimeError(f"A snapshot cannot write. Use `after_snapshot` for: {sql}")
        if not begun and not connection.in_atomic_block:
            with connection.wrap_database_errors:
                connection.connection.execute(_BEGIN[connection.vendor])
            begun = True
        return execute(sql, *arguments)

    try:
        with connection.execute_wrapper(read):
            yield
    finally:
        if begun:
            with suppress(Error):  # the connection is lost, and its transaction with it
                connection.commit()
