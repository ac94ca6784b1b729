"""A small model in every format that can be opened."""

import gzip
import json
import struct

import numpy as np

from tests.corpus.makers import write, zipped
from tests.mishaps.readers import Sample
from tests.storage.samples import MATRIX, ROWS, WORDS, full_model, opened, saved
from tests.storage.test_vector_layouts import LISTS, npy, safetensors, table
from wordscope.storage.detect_format import is_model
from wordscope.storage.model_reader import survey

VECTORS = dict(zip(WORDS, MATRIX.tolist(), strict=True))


def fasttext(buckets=5):
    """A skip-gram model of WORDS, with n-grams of 2 to 4 letters."""
    settings = struct.pack("<14id", 793712314, 12, 3, 5, 1, 1, 5, 1, 2, 2, buckets, 2, 4, 100, 1e-4)
    words = b"".join(word.encode() + b"\0" + struct.pack("<qb", 9, 0) for word in WORDS)
    dictionary = struct.pack("<3i2q", len(WORDS), len(WORDS), 0, 36, -1) + words
    matrices = np.resize(MATRIX, (len(WORDS) + buckets, 3)), MATRIX
    return settings + dictionary + b"".join(struct.pack("<?2q", 0, *m.shape) + m.tobytes() for m in matrices)


FOREIGN = {
    "glove.txt": ROWS,
    "v.zip": zipped({"v.txt": ROWS}),
    "pandas.csv": table(",word,count,d1,d2,d3", "{place},{word},9{place},{},{},{}"),
    "r.txt": table('"V1" "V2" "V3"', '"{word}" {} {} {}'),
    "lists.csv": table("word,vector", '{word},"[{}, {}, {}]"'),
    "words.json": json.dumps(VECTORS),
    "rows.json": json.dumps({"words": WORDS, "vectors": MATRIX.tolist()}),
    "v.jsonl": "\n".join(json.dumps({"word": word, "vector": row}) for word, row in VECTORS.items()),
    "v.npz": zipped({"vectors.npy": npy(MATRIX), "words.npy": npy(np.array(WORDS))}),
    "fasttext.bin": fasttext(),
    "fasttext.bin.gz": gzip.compress(fasttext(), mtime=0),
}


def samples(folder):
    for suffix in ("txt", "bin", "bin.gz", "tsv", "npy", "wordscope"):
        yield Sample(saved(full_model(), folder / f"own.{suffix}"), open_model, 80)
    for name, content in FOREIGN.items():
        yield Sample(write(folder / name, content), open_model, 40)
    write(folder / "tensors" / "vocab.json", LISTS["vocab.json"])
    tensors = safetensors("F32", MATRIX.tobytes())
    yield Sample(write(folder / "tensors" / "v.safetensors", tensors), open_model, 40)
    for name, content in LISTS.items():
        write(folder / name / "a.npy", npy(MATRIX))
        yield Sample(write(folder / name / name, content), open_as_words)
    yield Sample(folder / "own_metadata.tsv", lambda path: open_model(path.with_name("own.tsv")), 20)


def open_model(path):
    is_model(path)
    survey(path)
    found = opened(path)
    model = found.model
    assert len(model.vocabulary) == len(model.embedding) > 0
    "".join([*found.notices, *model.vocabulary.words, *model.caveats]).encode()
    # Only in Wordscope's own files are such rows kept, since they are left out of every ranking.
    assert path.suffix == ".wordscope" or np.isfinite(model.embedding.matrix).all()


def open_as_words(path):
    open_model(path.with_name("a.npy"))
