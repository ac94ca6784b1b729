"""The walk over the text: threads take chunks, subsample them and slide the window along."""

import numpy as np

from wordscope_kernels.compiler import borrowing_kernel, inline
from wordscope_kernels.lanes import fetch_and_add, keep_rolled
from wordscope_kernels.training.hot_rows import INPUT, exchange_hot_rows, locate
from wordscope_kernels.training.outputs import choose_outputs, next_draws, prefetch_outputs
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
from wordscope_kernels.training.rows import item, prefetch_row
from wordscope_kernels.training.subsampling import subsample
from wordscope_kernels.training.update import add_loss, update

# The rate falls to this share of its first value.
FINAL_RATE_SHARE = 1e-4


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
        centres = subsample(plan, text, scratch, start, end, random_bits(plan.seed, -1 - epoch))
        _slide_window(pool, shape, plan, tables, scratch, centres, step)


@borrowing_kernel
def rate_at(plan: Plan, step: int) -> float:
    done = (step - plan.first_step) / (plan.steps - plan.first_step)
    return plan.learning_rate * max(1 - done, FINAL_RATE_SHARE)


@inline
def _slide_window(
    pool: Floats,
    shape: RowShape,
    plan: Plan,
    tables: Tables,
    scratch: Scratch,
    centres: tuple[int, int],
    step: int,
) -> None:
    """Fill batch after batch with examples, in which context words predict the centre word at `place`.

    Pairs are symmetric, so that serves skip-gram too. A wide window makes several examples: `waiting` of its
    context words, from `first` on, have yet to join one.
    """
    stream, rate = random_bits(plan.seed, step), np.float32(rate_at(plan, step))
    place, last_place = centres[0] - 1, centres[1] - 1
    sentence = first = waiting = serial = 0
    draws_start = len(scratch.draws)
    # Reaches taken in turn from a random start are as uniform as draws, and the processor can predict them.
    reach = int(np.uint32(below(stream, plan.window)))
    while waiting > 0 or place < last_place:
        examples = hidden_rows = input_end = output_end = 0
        while hidden_rows < plan.batch_rows and (waiting > 0 or place < last_place):
            if waiting == 0:
                place += 1
                _prefetch_ahead(pool, shape, plan, tables, scratch, place)
                while item(scratch.kept_starts, sentence + 1) <= place:
                    sentence += 1
                reach = plan.window if plan.fixed_window else reach + 1 if reach < plan.window else 1
                first = max(item(scratch.kept_starts, sentence), place - reach)
                waiting = min(item(scratch.kept_starts, sentence + 1) - 1, place + reach) - first
                if waiting == 0:
                    continue
            inputs = min(waiting, plan.most_inputs)
            for i in range(inputs):
                keep_rolled()
                word = item(scratch.kept, first + i + (first + i >= place))
                scratch.inputs[np.uint64(input_end + i)] = locate(shape, plan, scratch, INPUT, word)
            first, waiting, serial = first + inputs, waiting - inputs, serial + 1
            if plan.objective == NEGATIVE_SAMPLING:
                draws_start = next_draws(pool, shape, plan, tables, scratch, draws_start, (stream, serial))
            outputs = choose_outputs(
                shape, plan, tables, scratch, item(scratch.kept, place), draws_start, output_end
            )
            scratch.input_counts[np.uint64(examples)] = inputs
            scratch.output_counts[np.uint64(examples)] = outputs
            examples, input_end, output_end = examples + 1, input_end + inputs, output_end + outputs
            hidden_rows += 1 if plan.cbow else inputs
        if examples > 0:
            pairs = update(pool, shape, plan, scratch, examples, rate)
            if below(random_bits(stream, -serial), plan.loss_every) == 0:
                add_loss(plan, scratch, pairs, hidden_rows, (step - plan.first_step) // plan.steps_per_loss)


@inline
def _prefetch_ahead(
    pool: Floats, shape: RowShape, plan: Plan, tables: Tables, scratch: Scratch, place: int
) -> None:
    prefetch_outputs(pool, shape, plan, tables, scratch, place)
    prefetch_row(
        pool, shape, locate(shape, plan, scratch, INPUT, item(scratch.kept, place + plan.window + 2))
    )
