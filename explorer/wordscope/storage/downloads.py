"""Well-known vectors and text, fetched only when the user asks. No other module touches the network."""

import hashlib
import queue
import shutil
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlsplit

from wordscope.disk.atomic import atomic_write
from wordscope.disk.folders import data_folder
from wordscope.errors import WordscopeError
from wordscope.machine import describe_size
from wordscope.tasks import Progress, Task

_PATIENCE_SECONDS = 30
_PIECE_BYTES = 1 << 18


@dataclass(frozen=True)
class Download:
    title: str
    description: str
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
    def host(self) -> str:
        return urlsplit(self.address).netloc


def _from_gensim_data(title: str, description: str, name: str, suffix: str, size: int, md5: str) -> Download:
    address = f"https://github.com/RaRe-Technologies/gensim-data/releases/download/{name}/{name}.gz"
    return Download(title, description, address, f"{name}{suffix}.gz", size, md5)


DOWNLOADS: Final = (
    _from_gensim_data(
        "GloVe 50",
        "400,000 words × 50, from Wikipedia and newswire",
        "glove-wiki-gigaword-50",
        ".vec",
        69_182_535,
        "c289bc5d7f2f02c6dc9f2f9b67641813",
    ),
    _from_gensim_data(
        "GloVe 300",
        "400,000 words × 300, from Wikipedia and newswire",
        "glove-wiki-gigaword-300",
        ".vec",
        394_362_229,
        "29e9329ac2241937d55b852e8284e89b",
    ),
    _from_gensim_data(
        "fastText",
        "999,999 words × 300, from Wikipedia and news",
        "fasttext-wiki-news-subwords-300",
        ".vec",
        1_005_007_116,
        "de2bb3a20c46ce65c9c131e1ad9a77af",
    ),
    _from_gensim_data(
        "Google News",
        "3,000,000 words and phrases × 300: the original word2vec vectors",
        "word2vec-google-news-300",
        ".bin",
        1_743_563_840,
        "a5e5354d40acb95f9ec66d5977d140ef",
    ),
    _from_gensim_data(
        "text8",
        "Text to train on: 100 MB of Wikipedia",
        "text8",
        ".txt",
        33_182_058,
        "68799af40b6bda07dfa47a32612e5364",
    ),
)


def download(wanted: Download) -> Task[Path]:
    if wanted.is_here:
        return wanted.path
    _make_room(wanted)
    digest = hashlib.md5(usedforsecurity=False)
    received = 0
    with atomic_write(wanted.path) as file, closing(_fetch(wanted)) as pieces:
        for piece in pieces:
            received += file.write(piece)
            digest.update(piece)
            if received > wanted.size:
                break
            yield Progress(f"Downloading {wanted.title}", received, wanted.size, "bytes")
        if received != wanted.size or digest.hexdigest() != wanted.md5:
            raise WordscopeError(
                f"What {wanted.host} sent for {wanted.title} failed its checksum, and was deleted. Try again."
            )
    return wanted.path


def _make_room(wanted: Download) -> None:
    folder = wanted.path.parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        free = shutil.disk_usage(folder).free
    except OSError as error:
        raise WordscopeError(f"Cannot keep downloads in {folder}: {error.strerror}.") from None
    if free < wanted.size:
        needed, left = describe_size(wanted.size), describe_size(free)
        raise WordscopeError(f"{wanted.title} needs {needed} of disk, and {left} is free. Make room first.")


def _fetch(wanted: Download) -> Generator[bytes, None, None]:
    """Yields empty pieces while the server is silent, so that Cancel answers at once."""
    receiver = _Receiver(wanted)
    receiver.start()
    try:
        while receiver.is_alive() or not receiver.pieces.empty():
            try:
                yield receiver.pieces.get(timeout=0.05)
            except queue.Empty:
                yield b""
    finally:
        receiver.stop()
    if receiver.problem:
        raise WordscopeError(f"Cannot download {wanted.title}: {receiver.problem}")


class _Receiver(threading.Thread):
    def __init__(self, wanted: Download) -> None:
        # A daemon, because nothing can interrupt the lookup of a host.
        super().__init__(name="download", daemon=True)
        self.pieces: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self.problem = ""
        self._wanted = wanted
        self._response: Any = None
        self._stopped = False

    def run(self) -> None:
        import requests

        host, as_stored = self._wanted.host, {"Accept-Encoding": "identity"}
        try:
            self._response = requests.get(
                self._wanted.address, headers=as_stored, stream=True, timeout=_PATIENCE_SECONDS
            )
            with self._response as response:
                if not response.ok:
                    self.problem = f"{host} answered with error {response.status_code}. Try again later."
                    return
                pieces = response.iter_content(_PIECE_BYTES)
                while not self._stopped and (piece := next(pieces, b"")):
                    self.pieces.put(piece)
        except OSError:
            self.problem = f"the connection to {host} failed. Check that you are online, and try again."

    def stop(self) -> None:
        self._stopped = True
        with suppress(queue.Empty):
            self.pieces.get_nowait()
        if self._response is not None:
            with suppress(OSError, ValueError, RuntimeError):  # it may have ended by itself
                self._response.raw.shutdown()
        self.join(0.1)
