"""The walk over the text: threads take chunks, subsample them and slide the window along."""

import numpy as np

from wordscope_kernels.compiler import borrowing_kernel, inline
from wordscope_kernels.lanes import fetch_and_add, keep_rolled
from wordscope_kernels.training.hot_rows import INPUT, exchange_hot_rows, locate
from wordscope_kernels.training.outputs import choose_outputs, draw_negatives, prefetch_outputs
from wordscope_kernels.training.random import below, random_bits
from wordscope_kernels.training.records import (
    NEGATIVE_SAMPLING,
    Floats,
    Offsets,
    Plan,
    RowShape,
    Scratch,
    Tables,
    Text,
)
from wordscope_kernels.training.rows import prefetch_row
from wordscope_kernels.training.update import add_loss, update

# The rate falls to this share of its first value.
FINAL_RATE_SHARE = 1e-4
# A negative serves at most this many updates. They lie further apart than a window, so it meets new inputs each
# time, and its row is fetched from memory once.
NEGATIVE_USES = 5


@borrowing_kernel
def train_steps(
    pool: Floats,
    shape: RowShape,
    plan: Plan,
    text: Text,
    tables: Tables,
    scratch: Scratch,
    next_step: Offsets,
    last_step: int,
) -> None:
    """Take steps from the counter that all threads share, until it reaches `last_step`."""
    while True:
        exchange_hot_rows(pool, shape, plan, scratch)
        step = fetch_and_add(next_step, 0, 1)
        if step >= last_step:
            return
        epoch, turn = divmod(step, plan.chunks)
        # Chunks come in a scattered order, so that an epoch does not end on the last documents' topics.
        chunk = (turn * plan.chunk_stride + epoch) % plan.chunks
        start, end = chunk * len(text.ids) // plan.chunks, (chunk + 1) * len(text.ids) // plan.chunks
        centres = _subsample(plan, text, scratch, start, end, random_bits(plan.seed, -1 - epoch))
        _slide_window(pool, shape, plan, tables, scratch, centres, step)


@inline
def _subsample(plan: Plan, text: Text, scratch: Scratch, start: int, end: int, stream: np.uint64) -> tuple[int, int]:
    """Fill `scratch.kept` and `scratch.kept_starts`, and return the stretch of them that is this chunk's own.

    A margin on each side gives the windows at a chunk's edge their context, so a long sentence is not cut.
    """
    place, stop = max(0, start - plan.margin), min(len(text.ids), end + plan.margin)
    sentence, beyond = 0, len(text.sentence_starts) - 1
    while beyond - sentence > 1:
        middle = (sentence + beyond) // 2
        if text.sentence_starts[middle] <= place:
            sentence = middle
        else:
            beyond = middle
    kept = sentences = before_start = before_end = 0
    while place < stop:
        scratch.kept_starts[sentences] = kept
        sentence += 1
        sentence_end = min(text.sentence_starts[sentence], stop)
        for position in range(place, sentence_end):
            keep_rolled()
            word = np.uint32(text.ids[np.uint64(position)])
            scratch.kept[np.uint64(kept)] = word
            kept += np.uint32(random_bits(stream, position)) <= text.keep_thresholds[word]
            before_start = kept if position < start else before_start
            before_end = kept if position < end else before_end
        sentences += kept > scratch.kept_starts[sentences]
        place = sentence_end
    scratch.kept_starts[sentences] = kept
    return before_start, before_end


@inline
def _slide_window(
    pool: Floats, shape: RowShape, plan: Plan, tables: Tables, scratch: Scratch, centres: tuple[int, int], step: int
) -> None:
    stream = random_bits(plan.seed, step)
    done = (step - plan.first_step) / (plan.steps - plan.first_step)
    rate = np.float32(plan.learning_rate * max(1 - done, FINAL_RATE_SHARE))
    interval = (step - plan.first_step) // plan.steps_per_loss
    sampled = plan.objective == NEGATIVE_SAMPLING
    draw_negatives(pool, shape, plan, tables, scratch, (0, len(scratch.recent_negatives)), stream)
    fresh_negatives = -(-plan.negatives // NEGATIVE_USES)
    negatives_start = stale = sentence = updates = 0
    for place in range(centres[0], centres[1]):
        while scratch.kept_starts[np.uint64(sentence + 1)] <= place:
            sentence += 1
        prefetch_outputs(pool, shape, plan, tables, scratch, place)
        prefetch_row(pool, shape, locate(shape, plan, scratch, INPUT, scratch.kept[np.uint64(place + plan.window + 2)]))
        reach = plan.window
        if not plan.fixed_window:
            reach -= np.int64(below(random_bits(stream, -1 - place), plan.window))
        first = max(scratch.kept_starts[np.uint64(sentence)], place - reach)
        context = min(scratch.kept_starts[np.uint64(sentence + 1)] - 1, place + reach) - first
        target = scratch.kept[np.uint64(place)]
        while context > 0:
            inputs = min(context, plan.most_inputs)
            for i in range(inputs):
                keep_rolled()
                word = scratch.kept[np.uint64(first + i + (first + i >= place))]
                scratch.inputs[i] = locate(shape, plan, scratch, INPUT, word)
            first, context, updates = first + inputs, context - inputs, updates + 1
            outputs = choose_outputs(shape, plan, tables, scratch, target, negatives_start)
            if sampled:
                places = negatives_start + stale, negatives_start + min(stale + fresh_negatives, plan.negatives)
                draw_negatives(pool, shape, plan, tables, scratch, places, random_bits(~stream, updates))
                negatives_start += plan.negatives
                if negatives_start == len(scratch.recent_negatives):
                    negatives_start = 0
                    stale = stale + fresh_negatives if stale + fresh_negatives < plan.negatives else 0
            update(pool, shape, plan, scratch, inputs, outputs, rate)
            if updates & (plan.loss_every - 1) == 0:
                add_loss(plan, scratch, inputs, outputs, interval)
