"""Look-ahead as steps that a person can follow: the shortest refutations, with their chains."""

from collections.abc import Iterable, Iterator, Sequence

from printer.core.bits import in_several, union
from printer.core.chart import EXPERT, HARD
from printer.core.step import Attempt, Step
from printer.solving.logic import Logic, Marks, Options, decided
from printer.solving.lookahead import (
    EXPERT_DEPTH,
    HARD_DEPTH,
    Guess,
    agreed,
    assume,
    follow,
    refuted,
    without,
)
from printer.solving.traces import outline, trace

_RIVALS = 12
"""How many equally shallow refutations are traced, to find the one that touches fewest cells."""


def look_ahead(logic: Logic, options: Options, level: int) -> tuple[list[Step], Options]:
    """Steps that end by writing one mark, and the options that they leave. No steps if none can."""
    depth = HARD_DEPTH if level == HARD else EXPERT_DEPTH
    for part in logic.board.parts(in_several(options)) if logic.board.is_giant else ():
        if last := _shortest_trial(logic, options, refuted(logic, options, depth, part), depth):
            return _trial_steps(logic, options, last, depth), without(options, last)
    groundwork: list[Guess] = []
    narrowed = options
    while True:
        broken = refuted(logic, narrowed, depth)
        if last := _shortest_trial(logic, narrowed, broken, depth):
            guesses = _with_groundwork(logic, options, groundwork, last, depth)
            return _trial_steps(logic, options, guesses, depth), without(options, guesses)
        if not broken:
            break
        groundwork += sorted(broken, key=broken.__getitem__)
        narrowed = without(narrowed, list(broken))
    # No trial writes a mark. What they rule out may still let the cases of some cell agree.
    for base, ruled_out in ((options, []), (narrowed, groundwork)):
        if step := shortest_step(cases(logic, base, depth)):
            return [*_trial_steps(logic, options, ruled_out, depth), step], base
    return [], options


def still_open(logic: Logic, marks: Marks, not_ruled_out: Options) -> Options:
    """The options at a glance, less what earlier trials ruled out."""
    seen = logic.options(marks)
    left = tuple(cells & kept for cells, kept in zip(seen, not_ruled_out))
    # Only a step may write a mark, so a cell that this would decide in silence is tried afresh.
    afresh = logic.unmarked(marks) & ~in_several(left)
    return tuple(kept | cells & afresh for cells, kept in zip(seen, left))


def trial_at(logic: Logic, options: Options, index: int) -> list[Step]:
    """The short trials that decide one chosen cell, if there are such."""
    broken = list(refuted(logic, options, HARD_DEPTH, 1 << index))
    steps = _trial_steps(logic, options, broken, HARD_DEPTH)
    return steps if steps and steps[-1].mark else []


def cases(logic: Logic, options: Options, depth: int = HARD_DEPTH, only: int | None = None) -> Iterator[Step]:
    for pivot, (index, mark) in agreed(logic, options, depth):
        if only not in (None, index):
            continue
        attempts = tuple(
            trace(logic, options, (pivot, case), depth, (index, mark))
            for case, cells in enumerate(options)
            if cells >> pivot & 1
        )
        cell, pivot_cell = logic.board.cell(index), logic.board.cell(pivot)
        level = HARD if depth == HARD_DEPTH else EXPERT
        yield Step("cases", cell, logic.alphabet[mark], facts={"pivot": pivot_cell}, attempts=attempts, level=level)


def shortest_step(steps: Iterable[Step]) -> Step | None:
    """Cases that all stay open come first: where some break a rule, a trial would do as well."""

    def length(step: Step) -> tuple[int, int]:
        return sum(bool(attempt.clash) for attempt in step.attempts), sum(map(_attempt_length, step.attempts))

    return min(steps, key=length, default=None)


def _attempt_length(attempt: Attempt) -> int:
    # A cell that only loses choices is harder to follow than one that gets a mark.
    return 2 + len(attempt.chain) + 3 * len(attempt.narrowed)


def _shortest_trial(logic: Logic, options: Options, broken: dict[Guess, int], depth: int) -> list[Guess]:
    """The refutations that leave some cell a single mark with the least work."""
    settled = union(decided(without(options, list(broken))))
    by_cell: dict[int, list[Guess]] = {}
    for guess in sorted(broken):
        if settled >> guess[0] & 1:
            by_cell.setdefault(guess[0], []).append(guess)
    shallowest = sorted(by_cell.values(), key=lambda guesses: sum(1 + broken[guess] for guess in guesses))
    return min(
        shallowest[:_RIVALS],
        key=lambda guesses: sum(_attempt_length(outline(logic, options, guess, depth)) for guess in guesses),
        default=[],
    )


def _with_groundwork(
    logic: Logic, options: Options, groundwork: list[Guess], last: list[Guess], depth: int
) -> list[Guess]:
    """The trials that decide a cell, after only those earlier ones that they cannot do without."""

    def suffice(guesses: list[Guess]) -> bool:
        left = options
        for guess in guesses:
            if not follow(logic, assume(left, guess), depth)[1]:
                return False
            left = without(left, [guess])
        return bool(union(decided(left)) >> last[0][0] & 1)

    needed, end = groundwork + last, len(groundwork)
    while end:
        # Most are not needed, so try dropping a long run before a short one.
        run = end
        while run and not suffice(needed[: end - run] + needed[end:]):
            run //= 2
        needed = needed[: end - run] + needed[end:]
        end -= run or 1
    return needed


def _trial_steps(logic: Logic, options: Options, guesses: Sequence[Guess], depth: int) -> list[Step]:
    steps = []
    for index, mark in guesses:
        attempt = trace(logic, options, (index, mark), depth)
        options = without(options, [(index, mark)])
        left = [name for name, cells in zip(logic.alphabet, options) if cells >> index & 1]
        written, ruled_out = (left[0], None) if len(left) == 1 else (None, attempt.mark)
        level = HARD if depth == HARD_DEPTH else EXPERT
        name = logic.trial_name(attempt) if level == HARD else "trial"
        steps.append(Step(name, attempt.cell, written, rules_out=ruled_out, attempts=(attempt,), level=level))
    return steps
