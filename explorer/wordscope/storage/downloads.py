"""Well-known vectors and text, fetched only when the user asks. No other module touches the network."""

import hashlib
import io
import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Final
from urllib.parse import urlsplit

from wordscope.core.errors import WordscopeError
from wordscope.core.machine import require_disk
from wordscope.core.tasks import Progress, Task
from wordscope.io.folders import data_folder

_PATIENCE_SECONDS = 30
_TURN_SECONDS = 0.05
_PIECE_BYTES = 1 << 18


@dataclass(frozen=True)
class Download:
    title: str
    description: str
    licence: str
    address: str
    file_name: str
    size: int
    md5: str

    @property
    def path(self) -> Path:
        return data_folder("downloads") / self.file_name

    @property
    def is_here(self) -> bool:
        """A file takes this name only after it has passed its checksum."""
        with suppress(OSError):
            return self.path.stat().st_size == self.size
        return False

    @property
    def part(self) -> Path:
        """What has arrived so far. It outlasts a broken connection, Cancel and the app."""
        return self.path.with_name(f"{self.file_name}.part")

    @property
    def received(self) -> int:
        with suppress(OSError):
            return self.part.stat().st_size
        return 0

    def delete(self) -> None:
        for each in (self.path, self.part):
            each.unlink(missing_ok=True)

    @property
    def host(self) -> str:
        return urlsplit(self.address).netloc


def _from_gensim_data(
    title: str, description: str, licence: str, name: str, suffix: str, size: int, md5: str
) -> Download:
    address = f"https://github.com/piskvorky/gensim-data/releases/download/{name}/{name}.gz"
    return Download(title, description, licence, address, f"{name}{suffix}.gz", size, md5)


_GLOVE_LICENCE = "public domain (PDDL 1.0), from Stanford"
DOWNLOADS: Final = (
    _from_gensim_data(
        "GloVe 50",
        "400,000 words × 50, from Wikipedia and newswire",
        _GLOVE_LICENCE,
        "glove-wiki-gigaword-50",
        ".vec",
        69_182_535,
        "c289bc5d7f2f02c6dc9f2f9b67641813",
    ),
    _from_gensim_data(
        "GloVe 300",
        "400,000 words × 300, from Wikipedia and newswire",
        _GLOVE_LICENCE,
        "glove-wiki-gigaword-300",
        ".vec",
        394_362_229,
        "29e9329ac2241937d55b852e8284e89b",
    ),
    _from_gensim_data(
        "fastText",
        "999,999 words × 300, from Wikipedia and news",
        "CC BY-SA 3.0, from Facebook. Give credit, and share alike",
        "fasttext-wiki-news-subwords-300",
        ".vec",
        1_005_007_116,
        "de2bb3a20c46ce65c9c131e1ad9a77af",
    ),
    _from_gensim_data(
        "Google News",
        "3,000,000 words and phrases × 300: the original word2vec vectors",
        "none stated in the catalogue. Published by Google",
        "word2vec-google-news-300",
        ".bin",
        1_743_563_840,
        "a5e5354d40acb95f9ec66d5977d140ef",
    ),
    _from_gensim_data(
        "text8",
        "Text to train on: 100 MB of Wikipedia",
        "none stated in the catalogue. Wikipedia's own terms apply",
        "text8",
        ".txt",
        33_182_058,
        "68799af40b6bda07dfa47a32612e5364",
    ),
)


def download(wanted: Download) -> Task[Path]:
    """Goes on from any part that an earlier try left."""
    if wanted.is_here:
        return wanted.path
    try:
        if wanted.received < wanted.size:
            wanted.path.parent.mkdir(parents=True, exist_ok=True)
            require_disk(wanted.size - wanted.received, wanted.path)
            yield from _fetch(wanted)
        yield from _check(wanted)
        wanted.part.replace(wanted.path)
    except OSError as error:
        # Another copy of the app may have finished the same download first.
        if not wanted.is_here:
            raise WordscopeError(
                f"Cannot keep downloads in {wanted.path.parent}: {error.strerror}."
            ) from None
    return wanted.path


def _fetch(wanted: Download) -> Task[None]:
    """The server is waited for on another thread, so that Cancel answers at once."""
    receiver = _Receiver(wanted)
    receiver.start()
    try:
        while receiver.is_alive():
            receiver.join(_TURN_SECONDS)
            yield Progress(f"Downloading {wanted.title}", wanted.received, wanted.size, "bytes")
    finally:
        receiver.stop()
    if receiver.failure:
        raise receiver.failure


def _check(wanted: Download) -> Task[None]:
    digest = hashlib.md5(usedforsecurity=False)
    with wanted.part.open("r+b") as file:
        while piece := file.read(16 * _PIECE_BYTES):
            digest.update(piece)
            yield Progress(f"Checking {wanted.title}", file.tell(), wanted.size, "bytes")
        os.fsync(file.fileno())
    if digest.hexdigest() != wanted.md5:
        wanted.part.unlink()
        raise WordscopeError(
            f"What {wanted.host} sent for {wanted.title} failed its checksum, and was deleted. Try again."
        )


class _StoppableReads(io.RawIOBase):
    """Waits for a socket in short turns. On Windows, no other thread can wake one that waits in a read."""

    def __init__(self, connection: Any, file: IO[bytes], stopped: threading.Event) -> None:
        """The socket stays open for as long as the `file` that was made of it."""
        self._connection, self._file, self._stopped = connection, file, stopped

    def close(self) -> None:
        super().close()
        self._file.close()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        self._connection.settimeout(_TURN_SECONDS)
        try:
            while not self._stopped.is_set() and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    return int(self._connection.recv_into(buffer))
            raise TimeoutError
        finally:
            self._connection.settimeout(_PATIENCE_SECONDS)


def _session(stopped: threading.Event) -> Any:
    """A session that trusts the system's certificates, where a campus or a firm installs its proxy's."""
    import http.client
    import ssl

    import requests
    import truststore

    class Response(http.client.HTTPResponse):
        def __init__(self, connection: Any, *arguments: Any, **named: Any) -> None:
            super().__init__(connection, *arguments, **named)
            self.fp = io.BufferedReader(_StoppableReads(connection, self.fp, stopped))

    class Adapter(requests.adapters.HTTPAdapter):
        def build_connection_pool_key_attributes(self, *arguments: Any, **named: Any) -> Any:
            host, options = super().build_connection_pool_key_attributes(*arguments, **named)
            return host, {**options, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}

        def get_connection_with_tls_context(self, *arguments: Any, **named: Any) -> Any:
            pool: Any = super().get_connection_with_tls_context(*arguments, **named)
            pool.ConnectionCls = type("Connection", (pool.ConnectionCls,), {"response_class": Response})
            return pool

    session = requests.Session()
    for scheme in ("https://", "http://"):
        session.mount(scheme, Adapter())
    return session


class _Receiver(threading.Thread):
    def __init__(self, wanted: Download) -> None:
        # A daemon, because nothing can interrupt the lookup of a host.
        super().__init__(name="download", daemon=True)
        self.failure: Exception | None = None
        self._wanted = wanted
        self._stopped = threading.Event()

    def run(self) -> None:
        import requests

        wanted, start = self._wanted, self._wanted.received
        refusal = f"Cannot download {wanted.title}:"
        headers = {"Accept-Encoding": "identity", "Range": f"bytes={start}-"}
        try:
            with (
                _session(self._stopped) as session,
                session.get(
                    wanted.address, headers=headers, stream=True, timeout=_PATIENCE_SECONDS
                ) as response,
            ):
                if not response.ok:
                    cause = f"{wanted.host} answered with error {response.status_code}"
                    raise WordscopeError(f"{refusal} {cause}. Try again later.")
                # A server may ignore the range, and send the whole file.
                self._store(response, start if response.status_code == requests.codes.partial_content else 0)
        except requests.exceptions.SSLError:
            self.failure = WordscopeError(
                f"{refusal} no secure connection to {wanted.host} could be made. If your network inspects "
                "traffic, ask its staff to install their certificate on this computer."
            )
        except requests.RequestException:
            self.failure = WordscopeError(
                f"{refusal} the connection to {wanted.host} failed. Check that you are online, and try again."
            )
        except Exception as error:
            self.failure = error

    def _store(self, response: Any, start: int) -> None:
        """Each byte goes to its own place, so two copies of the app cannot spoil each other's download."""
        if self._stopped.is_set():
            return
        self._wanted.part.touch()
        with self._wanted.part.open("r+b") as file:
            file.seek(start)
            for piece in response.iter_content(_PIECE_BYTES):
                if self._stopped.is_set() or file.tell() > self._wanted.size:
                    break
                file.write(piece)

    def stop(self) -> None:
        self._stopped.set()
        self.join(4 * _TURN_SECONDS)
