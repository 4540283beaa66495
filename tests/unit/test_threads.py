import time
from itertools import count, islice

import pytest

from smartcrowd.threads import in_threads


def test_results_keep_their_order_though_the_first_is_slowest():
    def work(pause):
        time.sleep(pause)
        return pause

    assert list(in_threads(work, [0.05, 0, 0.01, 0])) == [0.05, 0, 0.01, 0]


def test_few_items_are_taken_before_they_are_needed():
    items = count()
    assert list(islice(in_threads(str, items), 3)) == ["0", "1", "2"]
    assert next(items) < 10


def test_a_failure_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_threads(lambda number: 1 / number, [1, 0, 2]))
