import threading
from contextvars import ContextVar

import pytest

from earmark.runtime.threads import ahead


def test_the_next_item_is_made_while_one_is_in_use_and_with_the_callers_context():
    name, made = ContextVar("name"), threading.Event()

    def items():
        yield name.get()
        made.set()
        yield 2
        raise ValueError("cut short")

    name.set("caller")
    coming = ahead(items())
    assert next(coming) == "caller"
    assert made.wait(30)
    assert next(coming) == 2
    with pytest.raises(ValueError, match="cut short"):
        next(coming)
