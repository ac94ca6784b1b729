"""Divides what is known of a model into what its file may tell, and what stays with its owner.

Numbers and choices are public. Free text is private unless it is declared otherwise, so a new field
cannot leak: the file gets its default, and the owner's computer puts the real value back on opening.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any

import numpy as np

from wordscope.core.options import options_of
from wordscope.core.wording import counted
from wordscope.io.private_records import keep_record, recall_record
from wordscope.storage.dataclass_json import to_json
from wordscope.text.normalising import Normaliser
from wordscope.training.head_start import GENERAL_ENGLISH
from wordscope.training.model import OUTPUT, HeadStart, Model, Run, SavedMap
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.evaluation_sets import standard_sets
from wordscope.vectors.runs import PackedRun

# Text that Wordscope makes itself, from its own terms or the model's words. Options declare their own.
_PUBLIC_TEXT: dict[type, set[str]] = {
    Run: {"corpus_fingerprint"},
    SavedMap: {"method", "cluster_names"},
}


def public_manifest(parts: Mapping[str, Any], private: Mapping[str, Any]) -> dict[str, Any]:
    """The public JSON of some dataclasses. The rest of them, and all of `private`, is kept under a key."""
    public = {name: _public(part) for name, part in parts.items()}
    record = _difference({name: to_json(part) for name, part in parts.items()}, public) | dict(private)
    return {**public, "owner_key": keep_record(record) if record else None}


def owners_manifest(manifest: dict[str, Any]) -> dict[str, Any]:
    """The manifest with its private part put back, if this computer has that."""
    record = recall_record(manifest.get("owner_key")) or {}
    # Paths are opened without asking, so they are never taken from the file itself.
    merged: dict[str, Any] = _merged({**manifest, "provenance": {}}, record)
    if isinstance(withheld := manifest.get("withheld"), list):
        merged["withheld"] = [name for name in withheld if name not in list(record.get("recipe", ()))]
    return merged


def without_dropped_words(model: Model) -> tuple[Model, tuple[str, ...]]:
    """Version 0.1 let a dropped word in as a stem, a possessive or part of a phrase. Also gives a notice."""
    vocabulary, recipe = model.vocabulary, model.vocabulary.recipe
    if recipe is None or not recipe.drop_words:
        return model, ()
    dropped = Normaliser(recipe).spelling_own_words(vocabulary.words)
    if not 0 < len(dropped) < len(vocabulary):
        return model, ()
    rows = np.delete(np.arange(len(vocabulary)), dropped)
    vocabulary = replace(
        vocabulary,
        words=[vocabulary.words[row] for row in rows.tolist()],
        counts=None if vocabulary.counts is None else vocabulary.counts[rows],
    )

    def cut(embedding: Embedding) -> Embedding:
        runs = tuple(PackedRun(run.codes[rows], run.scales[rows]) for run in embedding.runs)
        return Embedding(vocabulary, embedding.matrix[rows], runs)

    # What would serve only to train it further is left behind, since its text still has those words.
    clean = replace(model.derived(cut(model.embedding)), run=model.run)
    if not model.why_only_input:
        output = cut(model.vectors(OUTPUT))
        clean = replace(clean, output_matrix=output.matrix, output_runs=output.runs)
    return clean, (
        f"Left out {counted(len(dropped), 'word')} in which a word that you dropped could be read.",
    )


def _public(part: Any) -> Any:
    if not is_dataclass(part):
        return None
    stored, options = to_json(part), options_of(part)
    allowed = _PUBLIC_TEXT.get(type(part), set())
    # Only the words of axes that were drawn are sure to be in the model. Others are just as typed.
    if isinstance(part, SavedMap) and part.method == "axes":
        allowed = allowed | {"axes"}
    if isinstance(part, HeadStart) and part.name == GENERAL_ENGLISH:
        allowed = {"name"}
    for each in fields(part):
        name, value = each.name, getattr(part, each.name)
        if name not in stored or name in allowed:
            continue
        if is_dataclass(value):
            stored[name] = _public(value)
        elif options[name].private if name in options else _holds_text(stored[name]):
            stored[name] = type(value)() if each.default is MISSING else to_json(each.default)
    if isinstance(part, Run) and part.scores:
        # A set of the user's own is named after its file.
        published = {each.name for each in standard_sets()}
        stored["scores"] = [to_json(point) for point in part.scores if point.name in published]
    return stored


def _holds_text(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(_holds_text, value)) if isinstance(value, list) else isinstance(value, str)


def _difference(whole: dict[str, Any], public: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _difference(value, public[name]) if isinstance(value, dict) else value
        for name, value in whole.items()
        # Compared as text, because NaN does not equal itself.
        if repr(value) != repr(public[name])
    }


def _merged(public: Any, private: Any) -> Any:
    if not (isinstance(public, dict) and isinstance(private, dict)):
        return private
    return public | {name: _merged(public.get(name), value) for name, value in private.items()}
