"""Damages a file at random: its bytes, a value in its JSON, or a file that it packs."""

import gzip
import io
import json
import re
import zipfile
from contextlib import suppress

from tests.corpus.makers import zipped

SPLINTERS = [
    *(bytes([byte]) for byte in b" \t\n\r\0\xff-+.,;e09[]{}()<>&=/\\\"'"),
    *(b"nan", b"1e999999999999", b"9" * 25, b"null", b"true", b"\\ud800", b"Infinity", b"0"),
    *(b"\xff\xff\xff\x7f", b"&#xd800;", "²İ\u2028".encode()),
]
NUMBERS = [b"0", b"-1", b"65536", b"999999999", b"1e308", b"9" * 25, b"0.5"]
VALUES = [None, True, -1, 0, 0.5, 10**9, 10**25, 1e300, float("nan"), "", "x", "\ud800", "\0", [], {}, [None]]


def mutated(content, chance):
    """Mostly inside any packing, whose checksums would catch every change before a parser saw it."""
    if chance.random() < 0.8:
        if content.startswith(b"PK"):
            return _with_mutated_member(content, chance)
        if content.startswith(b"\x1f\x8b"):
            return gzip.compress(mutated(gzip.decompress(content), chance), mtime=0)
        with suppress(ValueError):
            return _with_wrong_value(json.loads(content), chance)
    content = bytearray(content)
    for _ in range(chance.choice([1, 1, 2, 5])):
        chance.choices([_splice, _overwrite, _repeat, _renumber], [4, 2, 1, 1])[0](content, chance)
    return bytes(content)


def places_in(value):
    """Each value in some JSON, as its holder and its key."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def _with_mutated_member(content, chance):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    # The first is the manifest, where there is one.
    victim = chance.choice([next(iter(members)), chance.choice([*members])])
    if chance.random() < 0.05:
        del members[victim]
    else:
        members[victim] = mutated(members[victim], chance)
    return zipped(members, archive.infolist()[0].compress_type)


def _with_wrong_value(tree, chance):
    places = list(places_in(top := [tree]))
    # Left to chance, nearly every change would fall on a number of a matrix.
    name = chance.choice(sorted({key if isinstance(key, str) else "" for _, key in places}))
    holder, key = chance.choice([(holder, key) for holder, key in places if not name or key == name])
    if chance.random() < 0.15 and holder is not top:
        del holder[key]
    else:
        other, its_key = chance.choice(places)
        holder[key] = json.loads(json.dumps(chance.choice([*VALUES, other[its_key]])))
    return json.dumps(top[0]).encode()


def _splice(content, chance):
    at, span = chance.randrange(len(content) + 1), chance.choice([0, 1, 1, 1, 3, 20, len(content)])
    content[at : at + span] = chance.choice([b"", chance.randbytes(span % 21), *chance.sample(SPLINTERS, 3)])


def _overwrite(content, chance):
    """All else stays in its place, so a binary format is read past the damage."""
    at, new = chance.randrange(len(content) + 1), chance.choice([chance.randbytes(1), *SPLINTERS[-3:], b"\0"])
    content[at : at + len(new)] = new


def _repeat(content, chance):
    at = chance.randrange(len(content) + 1)
    content[at:at] = content[at : at + chance.choice([1, 2, 7, 40])] * chance.choice([1, 3, 2000])


def _renumber(content, chance):
    if found := [number.span() for number in re.finditer(rb"\d+", bytes(content))]:
        content[slice(*chance.choice(found))] = chance.choice(NUMBERS)
