import subprocess

import pytest

from tests.server import HOMEGAME, environment


@pytest.fixture
def homegame(tmp_path, migrated_data):
    """Run the command in a folder of its own, having written any `files` there."""

    def run(*args, files=None, **settings):
        for name, content in (files or {}).items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        env = environment(migrated_data, **settings)
        return subprocess.run([*HOMEGAME, *args], env=env, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run
