"""Which line of a class list is its heading, and which columns hold the names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from printer.core.errors import fault
from printer.core.grid import column_letter
from printer.core.messages import Location, Message
from printer.formats.spreadsheets import ListRow

_DEEPEST_HEADING, _DEEPEST_TOLD = 20, 100

_PUPIL = "(?:student|pupil|child|learner)s?"
_WHOSE = f"(?:{_PUPIL})?(?:legal)?"
_FIRST = (
    "(?:first|firstnames?|givennames?|forenames?|christiannames?|vorname|prenom|nombres?|voornaam|roepnaam|imie|имя|ονομα"
    "|名|ten|الاسمالاول|שםפרטי)"
)
_LAST = (
    "(?:last|lastnames?|surnames?|familynames?|nachname|familienname|nomdefamille|apellidos?|cognome|achternaam"
    "|primerapellido|nazwisko|фамилия|επωνυμο|姓|ho|اسمالعايلة|שםמשפחה)"
)
_AND = "(?:and|und|et|y|e|i)?"
_HEADINGS = {
    "preferred first": f"(?:preferred|chosen)(?:{_FIRST}|name)|knownas|rufname",
    "preferred last": f"(?:preferred|chosen){_LAST}",
    "first": _WHOSE + _FIRST,
    "last": _WHOSE + _LAST,
    "whole": f"{_WHOSE}(?:full|display)?names?|(?:names?of(?:the)?)?{_PUPIL}|children"
    f"|(?:names?)?(?:{_FIRST}{_AND}{_LAST}|{_LAST}{_AND}{_FIRST})|nom{_AND}prenom|namevorname|nombrecompleto"
    "|noms?|nome|naam|eleves?|schuler(?:in)?|alumnos?|фио|ονοματεπωνυμο|氏名|名前|姓名|성명|이름|hovaten|hoten|الاسم|اسمالطالب"
    "|שם|שםמלא",
    "long": "longname|langname",
    "infix": "tussenvoegsels?",
    "second last": "segundoapellido",
    "role": "(?:user|course)?roles?|(?:user|account)?type|rolle|rol",
    "other": f"(?:{_PUPIL})?(?:no|nr|id|number)|email(?:address)?|class|form|year|group|level|gender|sex|age|notes?"
    "|번호|성별|番号|性別|学号|性别|stt",
}
DETAILS = {
    "group": "(?:ability|teaching|puzzle)?groups?|gruppe|groupe|grupo|グループ",
    "level": "(?:ability|puzzle)?levels?|niveau|nivel|レベル",
    "large print": "large(?:print|type)|grossdruck|letragrande|大きな文字",
    "head start": "headstart|starthilfe|ventaja|途中から",
    "language": "sheetlang(?:uage)?",
}
"""Columns that shape a pupil's sheet. A plain "Language" is the one spoken at home, and is left alone."""
_NAME_KINDS = ("preferred first", "preferred last", "first", "last", "whole", "long", "infix", "second last")
_ALSO_SURNAMES = ("child", "childs", "first", "last", "nome", "ho", "ten")
_MAY_BE_SURNAMES = ("student", "pupil", "learner", "children", "schuler", "alumno", "eleve", "naam", "nom")
"""Rarely, so they count as surnames only beside a column that looks like first names."""
_NO_NAME = r"^[\W\d]+$|@"
"""A number, a date or an address."""
_TITLE = re.compile(
    r"(?i)\b(?:class|classe|klasse|list|year|grade|form|period|room|group|term|report|export|exported)\b.*\d"
    r"|\b(?:class\s*list|class|roster|register)\b|:$|^#|^sep=|^totals?\b"
)

Part = tuple[int, ...]
"""The columns that can give one part of a name. The first that is filled in gives it."""


class NameRun(NamedTuple):
    """One run of names down the sheet. A list printed in two halves has two."""

    parts: list[Part]
    role: int | None = None


class Columns(NamedTuple):
    heading: ListRow | None
    start: int
    """How many lines stand above the first pupil."""
    blocks: list[NameRun]

    def label(self, column: int) -> str:
        return Message("in_quotes", text=self.heading.cell(column)) if self.heading else column_letter(column)


def _bare(text: str) -> str:
    """Without accents or punctuation. Hangul and kana fall apart with the accents, and are put together again."""
    kept = (each for each in unicodedata.normalize("NFD", text.casefold()) if each.isalnum() or each in "\u3099\u309a")
    return unicodedata.normalize("NFC", "".join(kept))


def heading_kind(cell: str) -> str:
    word = _bare(cell)[:60]
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, word)), "")


def detail_columns(columns: Columns, block: NameRun) -> dict[str, int]:
    """In a list of two halves, each half has the columns that follow its names."""
    first, found = min((at for part in block.parts for at in part), default=0), dict[str, int]()
    headings = [*map(_bare, columns.heading.cells)] if columns.heading else []
    for kind, pattern in DETAILS.items():
        places = [at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)]
        found |= {kind: next((at for at in places if at > first), places[0])} if places else {}
    return found


def _values(lines: Sequence[ListRow], column: int) -> list[str]:
    return [value for line in lines if (value := line.cell(column))]


def _mostly(values: Sequence[str], pattern: str) -> bool:
    return 2 * sum(re.search(pattern, value) is not None for value in values) > len(values)


def _adults_columns(lines: Sequence[ListRow], at: int) -> set[int]:
    """Those below a cell such as "Parent", merged across a group of headings."""
    columns, group = set(), ""
    for column in range(len(lines[at].cells) if at and len(lines[at - 1].filled) > 1 else 0):
        group = lines[at - 1].cell(column) or group
        if re.match(r"(?i)parent|guardian|carer|mother|father|emergency|contact", group):
            columns.add(column)
    return columns


def _are_two_names(lines: Sequence[ListRow]) -> bool:
    """Whether every line is two single words, as a first name and a surname are, and no word comes often."""
    words = [cell for line in lines for cell in line.filled]
    are_words = all(re.fullmatch(r"[^\W\d_]{2,}(?:[-'’][^\W\d_]+)?", word) for word in words)
    return are_words and all(len(line.filled) == 2 for line in lines) and 5 * len(set(words)) > 4 * len(words)


def might_be_heading(lines: Sequence[ListRow]) -> bool:
    """Whether the first has a word that could head a column, and that does not recur below it as a role does."""
    first, *below = lines
    return any(heading_kind(cell) and cell not in _values(below, at) for at, cell in enumerate(first.cells))


def rival_columns(columns: Columns) -> list[int]:
    """Those that were not used, though their headings speak of names."""
    used = {at for block in columns.blocks for part in block.parts for at in part}
    return [
        at
        for at, cell in enumerate(columns.heading.cells if columns.heading else ())
        if at not in used and (heading_kind(cell) in _NAME_KINDS or "name" in cell.lower())
    ]


def _name_kinds(lines: Sequence[ListRow], at: int) -> dict[int, str]:
    """What each name heading in this line stands for. A word that is only like one does not count."""
    line = lines[at]
    others = [other for other in lines if other.cells != line.cells]
    below = [other for other in others if other.number > line.number]
    kinds = [heading_kind(cell) for cell in line.cells]
    found, adults = {}, _adults_columns(lines, at)
    for column, kind in enumerate(kinds):
        if column in adults:
            continue
        cell, values = line.cell(column), _values(below, column) if kind in _NAME_KINDS else []
        alone = sum(map(bool, kinds)) == 1
        # "Name: Mrs Oak" labels a title, "Student" again and again is a role, and Ada Child is a pupil.
        is_label = alone and cell.endswith(":") and len(line.filled) > 1 and not line.filled[-1].endswith(":")
        is_value = alone and len(line.filled) > 1 and any(other.cell(column) == cell for other in others)
        is_surname = alone and _bare(cell) in _ALSO_SURNAMES
        if is_surname and all(_TITLE.search(above.filled[0]) for above in lines[:at]):
            is_surname = len(line.filled) > 1 and not _mostly(values, " ")
        is_surname |= alone and at == 0 and _bare(cell) in _MAY_BE_SURNAMES and _are_two_names(lines)
        if kind in _NAME_KINDS and not (is_label or is_value or is_surname or _mostly(values, _NO_NAME)):
            found[column] = kind
    return found


def _block(heading: ListRow, kinds: dict[int, str]) -> NameRun:
    def column(*wanted: str) -> Part:
        # "Student" beside "Name" holds a number or a login.
        columns = sorted(kinds, key=lambda at: "name" not in heading.cell(at).lower())
        return tuple(at for kind in wanted for at in [at for at in columns if kinds[at] == kind][:1])

    first, last, whole = column("preferred first", "first"), column("preferred last", "last"), column("whole")
    # Timetable programs have a login under "name", and the surname under "longName".
    if long := column("long"):
        last, whole = (last or long, whole) if column("first") else (last, long)
    if whole and not (column("first") or last):
        first = ()
    # Beside a column of first names, a plain "Name" is the family name, and the other way round.
    parts = [first, column("infix"), last, column("second last")] if first and last else [first, whole, last]
    if first and last and _bare(heading.cell(last[0])) == "ho":
        parts.reverse()  # A Vietnamese name starts with the family's.
    roles = [at for at, cell in enumerate(heading.cells) if heading_kind(cell) == "role"]
    role = next((at for at in roles if at > min(kinds)), roles[0] if roles else None)
    return NameRun([part for part in parts if part], role)


def by_heading(lines: Sequence[ListRow]) -> Columns | None:
    """The line near the top with the most headings that we know, if one of them is for names."""
    named = {at: kinds for at in range(min(len(lines), _DEEPEST_HEADING)) if (kinds := _name_kinds(lines, at))}
    if not named:
        return None
    at = max(named, key=lambda at: len(named[at]) + sum(bool(heading_kind(cell)) for cell in lines[at].filled))
    blocks: list[dict[int, str]] = []
    seen: Counter[str] = Counter()
    for column, kind in named[at].items():
        word = _bare(lines[at].cell(column))
        if seen[word] == len(blocks):
            blocks.append({})
        blocks[seen[word]][column] = kind
        seen[word] += 1
    return Columns(lines[at], at + 1, [_block(lines[at], kinds) for kinds in blocks])


def as_told(lines: Sequence[ListRow], wanted: Sequence[str], name: str) -> Columns:
    """The columns that the user named: by their headings, or else by a spreadsheet's letters."""
    for at, line in enumerate(lines[:_DEEPEST_TOLD]):
        adults = _adults_columns(lines, at)
        headings = {n: _bare(cell) for n, cell in enumerate(line.cells) if cell and n not in adults}
        places = [[n for n, heading in headings.items() if heading == _bare(word)] for word in wanted]
        if all(places):
            roles = (n for n, cell in enumerate(line.cells) if heading_kind(cell) == "role")
            role = next(roles, None)
            return Columns(line, at + 1, [NameRun([(n,) for n in columns], role) for columns in zip(*places)])
    letters = [column_letter(n) for n in range(max((len(line.cells) for line in lines), default=0))]
    if all(word.upper() in letters for word in wanted):
        found = by_heading(lines) or _below_any_heading(lines)
        parts: list[Part] = [(letters.index(word.upper()),) for word in wanted]
        return found._replace(blocks=[NameRun(parts, found.blocks[0].role)])
    top = lines[(by_heading(lines) or Columns(None, _titles(lines) + 1, [])).start - 1] if lines else ListRow(1, [])
    raise fault(
        "no_such_heading", Location(name, top.number), wanted=[*wanted], headings=top.filled, field="name_columns"
    )


def _below_any_heading(lines: Sequence[ListRow]) -> Columns:
    """With no heading for names that we know, another that we know or a word above numbers still shows the line."""
    top, *below = lines[(start := _titles(lines)) :]
    is_heading = any(
        (heading_kind(cell) not in ("", "role") and _bare(cell) not in _ALSO_SURNAMES)
        or (cell and not re.search(_NO_NAME, cell) and _mostly(_values(below, at), _NO_NAME))
        for at, cell in enumerate(top.cells)
    )
    return Columns(top, start + 1, [NameRun([])]) if is_heading else Columns(None, start, [NameRun([])])


def _usual_width(lines: Sequence[ListRow]) -> int:
    return Counter(len(line.filled) for line in reversed(lines)).most_common(1)[0][0]


def _titles(lines: Sequence[ListRow]) -> int:
    """How many lines at the top of a list with no heading are titles."""
    count = 0
    while count < min(4, len(lines) - 1) and len(lines[count].filled) == 1:
        text, spaced_off = lines[count].filled[0][:200], lines[count + 1].number > lines[count].number + 1
        if not (_TITLE.search(text) or (_usual_width(lines) > 1 and (spaced_off or " " in text))):
            break
        count += 1
    return count


def by_content(lines: Sequence[ListRow], name: str) -> Columns:
    """With no heading, names are the columns of words: not numbers, addresses or one value over and over."""
    if not lines:
        return Columns(None, 0, [])
    start, is_list = _titles(lines), _usual_width(lines) == 1
    body, columns, role = lines[start:], list[int](), None
    for column in range(max(len(line.cells) for line in body)):
        values = _values(body, column)
        words = [
            value for value in values if re.search(r"[^\W\d]", value) and (is_list or not re.search(r"[\d@]", value))
        ]
        if columns and _mostly(values, f"(?i)^{_PUPIL}$"):
            role = column
        is_code = role == column or (bool(columns) and {value.upper() for value in values} <= set("MFX"))
        varied = is_list or len(body) < 4 or 2 * len(set(words)) > len(words)
        if 2 * len(words) > len(body) and varied and not is_code:
            columns.append(column)
    two_lists = len(columns) == 2 and all(_mostly(_values(body, column), " ") for column in columns)
    if len(columns) > 2 or two_lists:
        raise fault(
            "several_name_columns",
            Location(name, body[0].number),
            letters=[*map(column_letter, columns)],
            field="name_columns",
        )
    return Columns(None, start, [NameRun([(column,) for column in columns], role)])
