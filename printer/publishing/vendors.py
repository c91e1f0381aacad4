"""Print vendors' rules, read from `layouts/vendors.toml`. Lengths here are in points."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from printer.core.arguments import File
from printer.core.messages import Message
from printer.core.shipped import LAYOUTS
from printer.files.reader import Reader
from printer.files.tables import Table, read_toml, shipped_toml
from printer.publishing.costs import Tariff, read_tariff

INCH = 72
BLEED = 0.125 * INCH
LEAST_DPI = 300
VENDORS_VERSION = 1
BINDINGS = ("paperback", "hardcover")
STOCKS = ("white", "cream")
FEATURES = ("bookmarks", "annotations", "metadata", "encryption", "scripts", "transparency")

_KEYS = (
    *("name", "trims", "doubtful_trims", "least_pages", "most_pages", "even_pages", "last_page_blank"),
    *("outer_margin", "inside_margin", "spine_per_page", "spine_extra", "spine_text_from", "spine_text_clearance"),
    *("barcode", "least_line_points", "least_type_points", "most_blank_pages_in_a_row", "least_tint", "most_ink"),
    *("pdfx", "forbidden", "adds_barcode", "cost", "cover_margin", "only_warn", "hardcover", "case"),
)
_MAY_ONLY_WARN = ("margins", "fonts", "colour", "type-size", "line-width")
_PAPER_TRIMS = {"a4": "8.27x11.69", "a5": "5.83x8.27", "letter": "8.5x11", "legal": "8.5x14"}


class Case(NamedTuple):
    """How a hardcover's cover differs from its pages."""

    wider: float = 0
    taller: float = 0
    hinge: float = 0
    turn_in: float = BLEED
    barcode_rise: float = 0


class Wrap(NamedTuple):
    """A cover's measurements. Each face is the trim, or a hardcover's board less its hinge."""

    trim_width: float
    trim_height: float
    spine: float
    room_on_spine: float
    """For text, across the spine; 0 where the vendor allows none."""
    barcode: tuple[float, float]
    margin: float
    """How far inside the trim text must stay."""
    case: Case

    @property
    def bleed(self) -> float:
        """All round: it is cut off, or wraps out of sight."""
        return self.case.turn_in

    @property
    def hinge(self) -> float:
        return self.case.hinge

    @property
    def barcode_clearance(self) -> float:
        """From the spine or its hinge."""
        return max(self.margin, 0.25 * INCH)

    @property
    def barcode_rise(self) -> float:
        """From the foot of the back cover."""
        return max(self.barcode_clearance, self.case.barcode_rise)

    @property
    def width(self) -> float:
        return 2 * self.fold + self.spine

    @property
    def height(self) -> float:
        return 2 * self.bleed + self.trim_height

    @property
    def fold(self) -> float:
        """The left edge of the spine. The front is as wide as all that lies before it."""
        return self.bleed + self.trim_width + self.hinge

    @property
    def front(self) -> float:
        """The left edge of the front's face."""
        return self.fold + self.spine + self.hinge


@dataclass(frozen=True)
class Vendor:
    name: str
    trims: dict[str, tuple[float, float]]
    doubtful_trims: list[str]
    """Those of `trims` that the vendor is not known to offer. They were released, so they still build."""
    least_pages: int
    page_limits: dict[str, int]
    even_pages: bool
    last_page_blank: bool
    outer_margin: float
    inside_margins: list[tuple[float, float]]
    spine_per_page: dict[str, float]
    spine_extra: float
    spine_text_from: int
    spine_text_clearance: float
    barcode: tuple[float, float] | None
    adds_barcode: bool
    cover_margin: float
    only_warn: list[str]
    least_line: float
    least_type: float
    most_blank_pages: int
    least_tint: float
    most_ink: float
    pdfx: bool
    forbidden: list[str]
    tariff: Tariff | None
    case: Case
    hardcover: "Vendor | None"

    @property
    def binding(self) -> str:
        return BINDINGS[self.case != Case()]

    @property
    def bindings(self) -> list["Vendor"]:
        return [self, self.hardcover] if self.hardcover else [self]

    @property
    def takes_cmyk(self) -> bool:
        """An ink limit can be kept only by whoever chooses the inks."""
        return self.pdfx or self.most_ink < 4

    def most_pages(self, trim: str, stock: str) -> int:
        return self.page_limits.get(f"{stock} {trim}") or self.page_limits.get(stock, 9999)

    def doubts_about(self, trim: str) -> list[Message]:
        return [Message("doubtful_trim", vendor=self.name, trim=trim)] if trim in self.doubtful_trims else []

    def inside_margin(self, pages: int) -> float:
        return next((margin for limit, margin in self.inside_margins if pages <= limit), self.inside_margins[-1][1])

    def spine(self, pages: int, stock: str) -> float | None:
        """None if the vendor publishes no formula."""
        return pages * self.spine_per_page[stock] + self.spine_extra if stock in self.spine_per_page else None

    def wrap(self, trim: str, spine: float, pages: int) -> Wrap:
        room = spine - 2 * self.spine_text_clearance if pages >= self.spine_text_from else 0
        (width, height), case = self.trims[trim], self.case
        face = width + case.wider - case.hinge, height + case.taller
        return Wrap(*face, spine, room, self.barcode or (0, 0), self.cover_margin, case)


def trim_name(text: str) -> str:
    """`6 × 9 in` and `6x9` are one trim."""
    plain = re.sub(r'\s|in(ch(es)?)?$|"', "", text.lower().strip()).replace("×", "x")
    return _PAPER_TRIMS.get(plain, plain)


def _pair(table: Table, key: str, value: object) -> tuple[float, float]:
    if isinstance(value, list) and len(value) == 2 and all(type(n) in (int, float) and 0 < n < 1e5 for n in value):
        return float(value[0]), float(value[1])
    raise table.error(key, "not_a_pair", value=value)


def _vendor(table: Table) -> Vendor:
    table.only(_KEYS)
    trims = {}
    offered, doubtful = ([*map(trim_name, table.items(key, str))] for key in ("trims", "doubtful_trims"))
    for trim in offered + doubtful:
        if not (found := re.fullmatch(r"([3-9](?:\.\d+)?|1\d(?:\.\d+)?)x([3-9](?:\.\d+)?|1\d(?:\.\d+)?)", trim)):
            raise table.error("trims", "not_a_trim", trim=trim)
        trims[trim] = float(found[1]) * INCH, float(found[2]) * INCH
    margins = [_pair(table, "inside_margin", step) for step in table.need("inside_margin", list) or [None]]
    barcode = _pair(table, "barcode", table.values["barcode"]) if "barcode" in table.values else None
    limits, thickness = table.table("most_pages"), table.table("spine_per_page")
    if unknown := set(table.items("forbidden", str)) - set(FEATURES):
        raise table.error("forbidden", "unknown_items", word=min(unknown), choices=[*FEATURES])
    if unknown := set(table.items("only_warn", str)) - set(_MAY_ONLY_WARN):
        raise table.error("only_warn", "unknown_items", word=min(unknown), choices=[*_MAY_ONLY_WARN])
    return Vendor(
        name=table.need("name", str),
        trims=trims,
        doubtful_trims=[trim for trim in doubtful if trim not in offered],
        least_pages=table.get("least_pages", int, 1),
        page_limits={key: limits.need(key, int) for key in limits.values},
        even_pages=table.get("even_pages", bool, False),
        last_page_blank=table.get("last_page_blank", bool, False),
        outer_margin=table.within("outer_margin", float, 0, 1.5) * INCH,
        inside_margins=[(limit, margin * INCH) for limit, margin in margins],
        spine_per_page={key: thickness.within(key, float, 0, 0.02) * INCH for key in thickness.values},
        spine_extra=table.within("spine_extra", float, 0, 1, 0.0) * INCH,
        spine_text_from=table.get("spine_text_from", int, 100),
        spine_text_clearance=table.within("spine_text_clearance", float, 0, 1, 0.0625) * INCH,
        barcode=barcode and (barcode[0] * INCH, barcode[1] * INCH),
        adds_barcode=table.get("adds_barcode", bool, False),
        cover_margin=table.within("cover_margin", float, 0, 1, 0.125) * INCH,
        only_warn=table.items("only_warn", str),
        least_line=table.get("least_line_points", float, 0.75),
        least_type=table.get("least_type_points", float, 7.0),
        most_blank_pages=table.get("most_blank_pages_in_a_row", int, 9999),
        least_tint=table.get("least_tint", float, 0.0),
        most_ink=table.within("most_ink", float, 1, 4, 4.0),
        pdfx=table.get("pdfx", bool, False),
        forbidden=table.items("forbidden", str),
        tariff=read_tariff(table.table("cost")) if "cost" in table.values else None,
        case=_case(table.table("case")) if "case" in table.values else Case(),
        hardcover=_hardcover(table) if "hardcover" in table.values else None,
    )


def _case(table: Table) -> Case:
    table.only(Case._fields)
    return Case(*(table.within(key, float, 0, 2) * INCH for key in Case._fields))


def _hardcover(paperback: Table) -> Vendor:
    """It keeps the paperback's rules but for its own keys, and never its costs or doubtful trims."""
    own = paperback.table("hardcover")
    own.need("case", dict)
    kept = {key: value for key, value in paperback.values.items() if key not in ("hardcover", "cost", "doubtful_trims")}
    return _vendor(own.overlaid(kept | own.values))


def _merged(shipped: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    inner = (key for key in ("cost", "case", "hardcover") if key in shipped and isinstance(own.get(key), dict))
    return shipped | own | {key: _merged(shipped[key], own[key]) for key in inner}


def load_vendors(overrides: File | None = None, reader: Reader | None = None) -> dict[str, Vendor]:
    """The shipped profiles. A user's file replaces single keys, or adds whole vendors."""
    tables: dict[str, Table] = {}
    own = [read_toml(overrides, reader or Reader())] if overrides else []
    for file in (shipped_toml(LAYOUTS / "vendors.toml"), *own):
        file.check_version(VENDORS_VERSION)
        for key in (key for key in file.values if key not in ("version", "checked")):
            table = file.table(key)
            table.values = _merged(tables[key].values if key in tables else {}, table.values)
            tables[key] = table
    return {key: _vendor(table) for key, table in tables.items()}
