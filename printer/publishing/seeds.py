"""Whether other publishers are likely to have chosen a seed too."""

import re

from printer.genres import GENRES

_SHORTEST_OF_ONES_OWN = 8
_COMMON = re.compile(
    r"(?>(?:volume|vol|book|puzzles?|part|number|no|my|new|first|second|one|two|three|test|seed|example|default|manifest"
    r"|easy|medium|hard|large|print|pocket|sampler|spring|summer|autumn|fall|winter|christmas|series"
    rf"|{'|'.join(GENRES)}|[0-9]{{1,4}}+|[\W_])*)"
)


def is_common(seed: str) -> bool:
    return len(seed.strip()) < _SHORTEST_OF_ONES_OWN or _COMMON.fullmatch(seed.lower()) is not None
