import threading
import time

import pytest

from earmark.listening.runtime.threads import in_order


@pytest.mark.parametrize("threads", [1, 3])
def test_work_keeps_its_order_on_as_many_threads_as_the_process_was_given(threads, monkeypatch):
    def work(item):
        time.sleep(0.02 * (item % 3))
        return item, threading.get_ident()

    monkeypatch.setenv("OMP_NUM_THREADS", str(threads))
    items, workers = zip(*in_order(work, range(1, 13)), strict=True)
    assert items == tuple(range(1, 13))
    assert len(set(workers)) == threads
