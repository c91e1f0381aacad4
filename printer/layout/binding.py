"""A book's pages, with a gutter that suits their number."""

from printer.documents.tree import Document
from printer.layout.flow import lay_out
from printer.layout.frames import bound_frame
from printer.layout.pager import Plan
from printer.layout.themes import Theme
from printer.publishing.vendors import Vendor


def lay_out_book(document: Document, theme: Theme, vendor: Vendor, trim: str) -> Plan:
    inside = vendor.inside_margin(1)
    # A wider gutter can add pages, which can ask for a wider gutter; the vendor's table has only so many steps.
    while True:
        frame = bound_frame(theme, vendor.trims[trim], vendor.outer_margin, inside)
        plan = lay_out(document, theme, frame, last_page_blank=vendor.last_page_blank)
        if (needed := vendor.inside_margin(len(plan.pages))) <= inside:
            return plan
        inside = needed
