"""The one request handler. `serve` and the Web Worker both give it JSON, and get JSON back."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from printer.core.errors import Disagreement, InputError, fault
from printer.core.progress import listener
from printer.supply.records import Record
from printer.web import board, charts, classes, packs
from printer.web.fields import LARGEST_REQUEST, Fields
from printer.web.words import PageTeller
from printer.wording.sentences import FIRST_LANGUAGE, languages

Report = Callable[[int, int], object]
"""Told how many items are done, and of how many. To stop the work, it raises."""

JOBS: dict[str, Callable[[Fields], Record]] = {
    job.__name__: job
    for job in (
        *(packs.pack, packs.ready, packs.own, packs.grades),
        *(classes.roster, classes.earlier, classes.groups, classes.class_set, classes.reprint),
        *(charts.verdicts, charts.sketch, charts.diagnose),
        *(board.board, board.advise, board.ahead, board.open_link, board.open_sheet, board.open_ready),
    )
}


def handle(request: str | bytes, report: Report = lambda done, total: None) -> str:
    """The reply has a `result`, or else `errors`, each with its `field`, its `message` and any `fix`."""

    @contextmanager
    def follow(label: str, total: int) -> Iterator[Callable[[], object]]:
        done = count(1)
        report(0, total)
        yield lambda: report(next(done), total)

    listening, fields = listener.set(follow), Fields({}, PageTeller(FIRST_LANGUAGE))
    try:
        values = _values(request)
        fields = Fields(values, PageTeller(Fields(values, fields.teller).choice("lang", languages(), FIRST_LANGUAGE)))
        return json.dumps({"result": JOBS[fields.choice("job", JOBS)](fields)})
    except InputError as error:
        return json.dumps({"errors": [*map(fields.blamed, error.errors)]})
    except Disagreement:
        logging.exception("the witnesses disagree")
        return json.dumps({"errors": [fields.blamed(fault("witnesses_disagree"))]})
    finally:
        listener.reset(listening)


def _values(request: str | bytes) -> Record:
    if len(request) > LARGEST_REQUEST:
        raise fault("upload_too_large", most=LARGEST_REQUEST // 1_000_000)
    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(request), dict):
            return values
    raise fault("request_unreadable")
