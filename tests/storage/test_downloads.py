import sys
import threading

import pytest
import trustme

from tests.storage.samples import assert_holds, opened
from tests.storage.server import CONTENT, LONG, serving
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.storage import downloads
from wordscope.storage.downloads import download


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_a_download_shows_progress_and_is_fetched_once():
    with serving() as (wanted, requests):
        reports = []
        assert_holds(opened(finish(download(wanted), reports.append)).model)
        assert (reports[-1].done, reports[-1].total) == (len(CONTENT), len(CONTENT))
        assert finish(download(wanted)) == wanted.path
    assert requests == ["bytes=0-"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (CONTENT[::-1], 200, "checksum"),
        (CONTENT * 50_000, 200, "checksum"),
        (b"Gone", 404, "error 404"),
    ],
    ids=["wrong", "too long", "missing"],
)
def test_a_bad_download_is_named_and_leaves_nothing(body, status, cause):
    with serving(body, status) as (wanted, _), pytest.raises(WordscopeError, match=cause):
        finish(download(wanted))
    assert list(wanted.path.parent.iterdir()) == []


@pytest.mark.parametrize("ranges", [True, False])
def test_a_dropped_download_goes_on_from_where_it_stopped(ranges):
    with (
        serving(LONG[:700_000], promised=LONG) as (wanted, _),
        pytest.raises(WordscopeError, match="connection"),
    ):
        finish(download(wanted))
    kept = wanted.received
    assert 500_000 < kept <= 700_000
    assert not wanted.is_here
    with serving(LONG, promised=LONG, ranges=ranges) as (wanted, requests):
        assert finish(download(wanted)).read_bytes() == LONG
    assert requests == [f"bytes={kept}-"]
    assert list(wanted.path.parent.iterdir()) == [wanted.path]


def test_a_spoilt_part_is_deleted_so_that_the_next_try_works():
    with serving() as (wanted, _):
        wanted.part.parent.mkdir(parents=True)
        wanted.part.write_bytes(b"spoilt")
        with pytest.raises(WordscopeError, match="checksum"):
            finish(download(wanted))
        assert finish(download(wanted)).read_bytes() == CONTENT


def test_a_pause_is_waited_out_and_a_stall_is_given_up(monkeypatch):
    with serving(pause=0.3) as (wanted, _):
        assert finish(download(wanted)).read_bytes() == CONTENT
    wanted.delete()
    monkeypatch.setattr(downloads, "_PATIENCE_SECONDS", 0.2)
    with serving(CONTENT[:20], stall=True) as (wanted, _), pytest.raises(WordscopeError, match="connection"):
        finish(download(wanted))


@pytest.mark.parametrize("status", [200, None], ids=["in the body", "before the headers"])
def test_cancelling_needs_no_answer_from_the_server(status):
    with serving(CONTENT[:20], status, stall=True) as (wanted, requests):
        task = download(wanted)
        while not requests:
            next(task)
        next(task), next(task)
        receiver = next(thread for thread in threading.enumerate() if thread.name == "download")
        task.close()
        receiver.join(5)
        assert not receiver.is_alive()
        # Windows would refuse, were the part still open.
        wanted.delete()
    assert not wanted.path.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux's certificates can be changed for one test.")
def test_the_systems_certificates_are_trusted_and_no_others(tmp_path, monkeypatch):
    campus = trustme.CA()
    with serving(certificate=campus.issue_cert("127.0.0.1"), pause=0.2) as (wanted, requests):
        with pytest.raises(WordscopeError, match="install their certificate"):
            finish(download(wanted))
        assert requests == []
        campus.cert_pem.write_to_path(tmp_path / "system.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
        assert finish(download(wanted)).read_bytes() == CONTENT
    wanted.delete()
    with (
        serving(certificate=campus.issue_cert("another.invalid")) as (wanted, _),
        pytest.raises(WordscopeError, match="no secure connection"),
    ):
        finish(download(wanted))
