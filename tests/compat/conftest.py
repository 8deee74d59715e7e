from contextlib import ExitStack

import pytest
from filelock import FileLock

from tests.compat.releases import copy_home


@pytest.fixture
def released_home(tmp_path, tmp_path_factory, worker_id):
    """Copies of one table have the same keys and ports, so two tests must not play it at once."""
    own = tmp_path_factory.getbasetemp()
    shared, held = own if worker_id == "master" else own.parent, set()

    def copy(version, name):
        home = copy_home(version, name, tmp_path / name)
        for table in sorted({save.name[:8] for save in home.glob("games/*")} - held):
            locks.enter_context(FileLock(shared / f"{table}.lock"))
            held.add(table)
        return home

    with ExitStack() as locks:
        yield copy
