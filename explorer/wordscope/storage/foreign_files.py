"""Files that people take for word vectors: what each is, and how to get the vectors from it."""

import re
from pathlib import Path

from wordscope.core.errors import WordscopeError

PICKLE = rb"\x80[\x02-\x05]|ccopy_reg\n|\([dl]p\d+\n"

_NEVER = "A pickle can run code, so Wordscope never opens one"
_AS_NUMPY = "save the matrix with numpy.save() as NAME.npy, and its words as NAME_words.txt, one a line"
_AS_CSV = "Save the words and their numbers as CSV"
_TRAIN = "If it is text, train a model on it first"
_KINDS = {
    rb"(?=%b)(?s:.*)gensim" % PICKLE: (
        f"a pickle from gensim's save(). {_NEVER}. In gensim, write it again with save_word2vec_format()"
    ),
    PICKLE: f"a Python pickle. {_NEVER}. In gensim, use save_word2vec_format(); elsewhere, {_AS_NUMPY}",
    rb"(?is)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|!--|error)": (
        "a web page (HTML), which is what a failed download leaves. Download the vectors again"
    ),
    rb"\s*<\?xml|%PDF|\{\\rtf": f"a document, not word vectors. {_TRAIN}",
    rb'\s*+(?:[^\s\[{][^\n]*+\n\s*+){1,5}(?:\[\s*)?\{\s*"[^"\n]*":\s*["\[{]': (
        "JSON with other text above it. Delete the lines around the JSON"
    ),
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the real file with `git lfs pull`",
    rb"(?s:.{257})ustar|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "a tar, 7z, RAR or Zstandard file. Unpack it",
    rb"\x89HDF": f"an HDF5 file. In Python, {_AS_NUMPY}",
    rb"GGUF": "a language model in GGUF. Open its model.safetensors, with tokenizer.json beside it",
    rb"RD[XA]\d\n|X\n\0\0\0": "R data. In R, write the matrix with write.csv(), with the words as row names",
    rb"PAR1|ARROW1|SQLite format|\xd0\xcf\x11\xe0": f"a database, spreadsheet or Office file. {_AS_CSV}",
}
_ZIP_KINDS = {
    "data.pkl": f"a PyTorch file, which holds a pickle. {_NEVER}. Save it as safetensors, or {_AS_NUMPY}",
    "workbook.xml": f"a spreadsheet. {_AS_CSV}",
    "document.xml": f"a Word document, not word vectors. {_TRAIN}",
}
_WORDS_ALONE = re.compile(r"(?i)(meta(data)?\.tsv|(words|vocab(ulary)?|tokenizer)\.(txt|json)|\.vocab)$")


def refuse_known_kind(path: Path, head: bytes) -> None:
    for mark, kind in _KINDS.items():
        if re.match(mark, head[:1024]):
            raise WordscopeError(f"{path.name} is {kind}.")


def refuse_known_zip(path: Path, members: list[Path]) -> None:
    for member in members:
        if member.name in _ZIP_KINDS:
            raise WordscopeError(f"{path.name} is {_ZIP_KINDS[member.name]}.")


def pickled_array(path: Path) -> WordscopeError:
    return WordscopeError(f"{path.name} holds Python objects as a pickle. {_NEVER}. In Python, {_AS_NUMPY}.")


def not_vectors(path: Path, head: bytes) -> WordscopeError:
    if path.name.lower().endswith(".wordscope"):
        return WordscopeError(f"{path.name} is damaged, or is not a Wordscope model. Get a fresh copy.")
    if _WORDS_ALONE.search(path.name):
        return WordscopeError(f"{path.name} holds only words. Open the file of vectors that goes with it.")
    if re.match(rb'\s*(\[\s*)?\{\s*"', head):
        return WordscopeError(f"{path.name} is JSON, but gives no word a list of numbers. {_TRAIN}.")
    if b"\0" in head[:4096]:
        return WordscopeError(
            f"{path.name} holds no word vectors in a known format. Export them as word2vec text."
        )
    return WordscopeError(
        f"{path.name} holds no word vectors: its lines are not a word followed by numbers. {_TRAIN}."
    )
