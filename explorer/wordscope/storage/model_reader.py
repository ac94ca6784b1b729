"""Opens a model of any format."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.storage import cache, fasttext_file, tensors
from wordscope.storage.detect_format import FASTTEXT, WORDLESS, WORDSCOPE, FileLayout, recognise
from wordscope.storage.limits import MOST_WORDS, memory_for, require_room
from wordscope.storage.model_file import read_heading, read_model
from wordscope.storage.row_filter import RowFilter
from wordscope.storage.sidecar_words import find_sidecar
from wordscope.storage.streams import locate, without_packing
from wordscope.storage.vector_reader import read_blocks, sidecar_for
from wordscope.text.frequency import is_shuffled
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.subwords import Subwords

_GROWTH = 1.1


@dataclass(frozen=True)
class Opened:
    """`notices` say what was dropped or repaired."""

    model: Model
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Survey:
    """What a file holds, before it is read. The count of words is an estimate unless `exact`."""

    format: str
    words: int
    dimensions: int
    exact: bool
    # Differs for another file, and for this one once it has changed.
    identity: str

    def memory(self, limit: int | None = None) -> int:
        return memory_for(min(self.words, limit or self.words), self.dimensions)


class CutShort(WordscopeError):
    def __init__(self, path: Path, rows: int, promised: int | None) -> None:
        share = f"{rows:,} of {promised:,}" if promised and promised > rows else f"{rows:,}"
        cure = ", or open only the words before the cut" if rows else ""
        super().__init__(f"{path.name} is cut short after {share} words. Get a fresh copy{cure}.")
        self.rows = rows


def survey(path: Path) -> Survey:
    with _naming(path):
        layout = recognise(path)
        identity = cache.identity_of(_sources(layout))
    if layout.format == WORDSCOPE:
        heading, _ = read_heading(layout.path)
        return Survey(WORDSCOPE, heading.words, heading.dimensions, True, identity)
    return Survey(
        layout.format, layout.likely_rows, layout.dimensions, layout.likely_rows == layout.promised, identity
    )


def open_model(path: Path | str, limit: int | None = None) -> Task[Opened]:
    """With a limit, only the first words are read, which are usually the commonest."""
    if limit is not None and limit < 1:
        raise WordscopeError(f"The number of words to open must be 1 or more, not {limit}.")
    with _naming(Path(path)):
        opened = yield from _open(recognise(Path(path)), limit)
    if len(opened.model) == limit and is_shuffled(opened.model.vocabulary):
        notice = f"It is not in order of frequency, so its first {limit:,} words lack some common ones."
        return Opened(opened.model, (*opened.notices, notice))
    return opened


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The fault may lie in a file that the user did not choose: one inside an archive, or a list of words."""
    try:
        yield
    except WordscopeError as error:
        if path.name not in str(error):
            error.args = (f"Cannot open {path.name}: {error}",)
        raise


def _open(layout: FileLayout, limit: int | None) -> Task[Opened]:
    if layout.format == WORDSCOPE:
        return Opened((yield from read_model(layout.path, limit)))
    subwords = (yield from fasttext_file.read_subwords(layout.path)) if layout.format == FASTTEXT else None
    expected = min(layout.likely_rows, limit or MOST_WORDS)
    is_large = 4 * expected * layout.dimensions >= cache.MAPPED_FROM
    key = cache.key_for(_sources(layout), limit) if is_large else None
    vectors = cache.recall(key) if key else None
    if vectors is None:
        require_room(layout.path, expected, layout.dimensions)
        read = partial(_read, layout, limit, expected, subwords)
        vectors = yield from cache.store(key, expected, layout.dimensions, read)
    vocabulary = Vocabulary(vectors.labels.words, metadata=vectors.labels.metadata)
    embedding = Embedding(vocabulary, vectors.matrix, subwords=subwords)
    return Opened(Model(_name_of(layout.path), embedding), vectors.labels.notices)


def files_read(path: Path) -> list[Path]:
    """The files on disk that opening this model reads, which an output must not replace."""
    return [locate(source)[0] for source in _sources(recognise(path))]


def _sources(layout: FileLayout) -> list[Path]:
    return [layout.path, find_sidecar(layout.path)] if layout.format in WORDLESS else [layout.path]


def _name_of(path: Path) -> str:
    """Dots are common in these names, as in glove.6B.50d, so only a suffix of letters is taken off."""
    name = Path(without_packing(path.name) or path.name)
    return tensors.folder_name(path) or (name.stem if name.suffix[1:].isalpha() else name.name)


def _read(
    layout: FileLayout,
    limit: int | None,
    expected: int,
    subwords: Subwords | None,
    keep: Callable[[Floats], None],
) -> Task[cache.Labels]:
    """Pass each block of good rows to `keep`."""
    stage = f"Opening {layout.path.name}"
    # No share is shown yet: on first use, the kernel is compiled here.
    yield Progress(stage)
    sidecar = sidecar_for(layout)
    row_filter = RowFilter(layout, limit, sidecar)
    try:
        with closing(read_blocks(layout, sidecar, subwords)) as blocks:
            for block in blocks:
                rows = row_filter.sift(block)
                count = len(row_filter.words)
                if count > MOST_WORDS:
                    raise WordscopeError(
                        f"{layout.path.name} has over {MOST_WORDS:,} words, the most allowed."
                    )
                if count > expected:
                    expected = int(count * _GROWTH)
                    require_room(layout.path, expected - count, layout.dimensions)
                keep(rows)
                if row_filter.is_full:
                    break
                yield Progress(stage, count, expected, "words")
    except EOFError:
        raise CutShort(layout.path, len(row_filter.words), layout.promised) from None
    return cache.Labels(row_filter.words, row_filter.finish(), row_filter.metadata)
