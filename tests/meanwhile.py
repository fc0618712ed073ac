"""Writing in the middle of someone else's read. A test that does so needs `transactional_db`."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection, connections


def on_another_connection(write):
    with ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(write).result()
        finally:
            pool.submit(connections.close_all).result()


def interrupted(read, write, before_query):
    """What `read()` gives if `write()` lands just before its query of this number. None if it has fewer queries."""
    queries = 0

    def count(execute, sql, *arguments):
        nonlocal queries
        queries += 1
        if queries == before_query:
            on_another_connection(write)
        return execute(sql, *arguments)

    with connection.execute_wrapper(count):
        answer = read()
    return answer if queries >= before_query else None
