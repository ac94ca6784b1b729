import errno

import pytest

from wordscope.disk.atomic import atomic_write
from wordscope.errors import WordscopeError


def write_then_fail(path, error):
    with atomic_write(path) as file:
        file.write(b"new")
        raise error


@pytest.mark.parametrize(
    ("error", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), WordscopeError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, error, raised):
    path = tmp_path / "model.bin"
    path.write_bytes(b"old")
    with pytest.raises(raised):
        write_then_fail(path, error)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "private.bin"
    path.write_bytes(b"old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with atomic_write(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", mode)
