"""More cores for one step. Work is cut up by the data alone, so threads never change a result."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import polars as pl

#: Each thread holds a piece of the work in memory.
_MOST_THREADS = 4


def in_threads[T, R](work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map`, for work that leaves the interpreter. It keeps the order, and runs little ahead."""
    threads = min(pl.thread_pool_size(), _MOST_THREADS)
    pending: deque[Future[R]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
