"""Whatever came before, a cell gives what a fresh desktop Python gives."""

import os
import random
import re

import pytest

from tests.support.desktop import fresh_runs
from tests.support.kernel import cell, run
from tests.support.programs import PIECES, piece

OPEN = {"op": "open", "folder": "/course"}
SEED = int(os.environ.get("SEED", "0"))


def shown(ran):
    text = "".join(each["body"] for each in ran.outputs if each["kind"] == "stdout")
    errors = [each["body"] for each in ran.outputs if each["kind"] == "error"]
    return text, re.findall(r"^(?:\w+\.)*(\w+Error|StopIteration)", errors[0], re.M)[
        -1
    ] if errors else ""


def compare(history):
    """`history` pairs each request with the cells whose fresh run it must equal, if any."""
    results = run([request for request, _ in history])
    judged = [(cells, ran) for (_, cells), ran in zip(history, results, strict=True) if cells]
    expected = fresh_runs([cells for cells, _ in judged])
    for (cells, ran), right in zip(judged, expected, strict=True):
        assert shown(ran) == right, "\n# next cell\n".join(cells) + "\n" + ran.text


def test_each_kind_of_state_is_taken_back():
    history = []
    for kind in PIECES:
        make, look, changes = piece(kind)
        history += [(OPEN, None), (cell(make), [make])]
        for source in [*(f"{look}\n{change}" for change in changes), look, look]:
            history.append((cell(source, 1), [make, source]))
        # A control runs the same code again and again, from one snapshot.
        for source in [f"{look}\n{change}" for change in changes]:
            history += [(cell(source, 1, moving=True), [make, source])] * 3
    compare(history)


def test_what_cannot_be_read_or_put_back_is_run_afresh():
    # The dictionary cannot be refilled while its key is empty.
    fragile = "class V(set):\n def __hash__(self): return 1 // len(self)\nd = {V([1]): 0}"
    cases = [
        ("import types; m = types.ModuleType('mine'); m.n = 0", "m.n += 1; print(m.n)"),
        ("def f(x: int): pass", "print(f.__annotations__); f.__annotations__.clear()"),
        (fragile, "print(len(d)); d.popitem()[0].clear()"),
    ]
    history = []
    for above, source in cases:
        history += [(OPEN, None), (cell(above), None), *[(cell(source, 1), [above, source])] * 2]
    compare(history)


def random_history(rng):
    pieces = [piece(kind) for kind in rng.sample(sorted(PIECES), 4)]
    made = [make for make, _, _ in pieces]

    def code():
        chosen = rng.choices(pieces, k=rng.randint(1, 3))
        lines = [rng.choice([look, look, *changes]) for _, look, changes in chosen]
        return "\n".join([*lines, rng.choice(pieces)[1]])

    page = ["\n".join(made[:2]), "\n".join(made[2:]), code(), code(), code()]
    current = 0
    yield OPEN, None
    for _ in range(12):
        at = rng.randrange(2, len(page))
        action = rng.choice(["run", "run", "edit", "edit", "top", "check", "aside", "leave"])
        if action == "edit":
            page[at] = code()
        if action in {"edit", "top"}:
            current = min(current, at if action == "edit" else rng.randrange(2))
        for place in range(current, at):
            yield cell(page[place], place), page[: place + 1]
        current = max(current, at)
        if action == "check":
            attempt = code()
            checks = rng.choice(rng.choice(pieces)[2])
            yield cell(attempt, at, keep=False, checks=checks), [*page[:at], attempt]
        elif action == "aside":
            yield {"op": "problem", "source": code(), "seed": 1, "position": at}, None
        elif action == "leave":
            yield OPEN, None
            yield {"op": "ahead", "position": current}, None
        else:
            for moving in rng.choice([[False], [True], [True, True]]):
                yield cell(page[at], at, moving=moving), page[: at + 1]
            current = at + 1


def test_random_pages_after_random_histories():
    rng = random.Random(SEED)
    compare([step for _ in range(6) for step in random_history(rng)])


UNSEEDED = {
    "random": ("import random", "random.random()"),
    "own generator": ("import random; own = random.Random()", "own.random()"),
    "numpy": ("import numpy as np; rng = np.random.default_rng()", "rng.random()"),
    "numpy's older way": ("import numpy as np", "np.random.rand()"),
    "made here": ("import numpy as np", "np.random.default_rng().random()"),
    "secrets": ("import secrets, uuid", "secrets.token_hex(), uuid.uuid4()"),
}


@pytest.fixture(scope="module")
def drawn():
    def page(above, draw):
        draws = [cell(f"x = {draw}; print(x)", 1)] * 3
        return [above, *draws, OPEN, cell("print(x)", 2)]

    results = iter(run([step for case in UNSEEDED.values() for step in page(*case)]))
    return {name: [next(results) for _ in range(6)] for name in UNSEEDED}


@pytest.mark.parametrize("name", UNSEEDED)
def test_draws_are_new_on_each_run_and_cells_below_get_those_on_show(drawn, name):
    _, *runs, _, below = drawn[name]
    assert len({each.text for each in runs}) == 3
    assert below.text == runs[-1].text
    assert "cell" in below.detours
    assert "differs" not in below.detours


def test_a_cell_that_only_set_names_is_passed_over_until_one_is_read():
    above = "import matplotlib.pyplot as plt\nplt.plot([1])\nheads = 7"
    _, _, apart, reading = run([above, OPEN, cell("1 + 1", 1), cell("heads", 1)])
    assert (apart.detours, reading.detours, reading.text) == ([], ["cell"], "7\n")


def test_only_what_cannot_be_taken_back_costs_a_replay_or_a_new_interpreter():
    above = "import numpy as np, sys\nplain = {'a': np.ones(3)}\nrows = iter([1, 2])"
    sources = ["plain['a'] += 1", "next(rows)", "sys.addaudithook(lambda *_: 0)"]
    _, *results = run([above, *(cell(source, 1) for source in sources for _ in range(2))])
    assert [each.detours for each in results[1::2]] == [[], ["cell"], ["restart", "cell"]]
