"""Runs the stages of reading at once, each on its own thread."""

import queue
import threading
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import TypeVar

Item = TypeVar("Item")

_PATIENCE = 0.04


def prefetched(items: Iterator[Item], depth: int) -> Generator[Item | None, None, None]:
    """The items, made on a thread that starts now and keeps up to `depth` ready. None means "not yet".

    Closing the result stops the thread, closes `items` and waits for both.
    """
    results = _results(items, depth)
    next(results)
    return results


def _results(items: Iterator[Item], depth: int) -> Generator[Item | None, None, None]:
    ready: queue.Queue[tuple[Item] | BaseException] = queue.Queue(depth)
    unwanted = threading.Event()

    def make() -> None:
        try:
            for item in items:
                ready.put((item,))
                if unwanted.is_set():
                    return
            ready.put(StopIteration())
        except BaseException as error:
            ready.put(error)
        finally:
            if isinstance(items, Generator):
                items.close()

    thread = threading.Thread(target=make, name="wordscope-reader", daemon=True)
    thread.start()
    try:
        yield None
        while True:
            try:
                result = ready.get(timeout=_PATIENCE)
            except queue.Empty:
                yield None
                continue
            if isinstance(result, StopIteration):
                return
            if isinstance(result, BaseException):
                raise result
            yield result[0]
    finally:
        unwanted.set()
        while thread.is_alive():
            with suppress(queue.Empty):
                ready.get_nowait()
            thread.join(0.002)
