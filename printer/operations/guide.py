"""A genre's teaching pages."""

from printer.core.options import AnyOptions
from printer.documents.guide import guide_documents
from printer.documents.lessons import picture_anchor
from printer.genres import a_genre
from printer.production.output import Output
from printer.production.press import Press
from printer.teaching.lessons import all_pictures
from printer.teaching.transcript import picture_record


def guide(genre: str, options: AnyOptions = None) -> Output:
    """A genre's teaching pages: every technique, in worked pictures."""
    press, genre = Press(options), a_genre(genre)
    plans = press.plans(f"{genre} guide", lambda options: guide_documents(press.say, options, genre))
    plan = next(iter(plans.values()))
    records = [
        picture_record(press.say, picture) | {"page": press.position(plan, picture_anchor(picture))}
        for picture in all_pictures(genre)
    ]
    return press.output(plans, records)
