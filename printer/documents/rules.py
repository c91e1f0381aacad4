"""How a document opens: its title, and a genre's rules with a solved example."""

from typing import Literal

from printer.core.options import PrintOptions
from printer.documents.figures import answer_figure, puzzle_figure
from printer.documents.puzzles import genre_name
from printer.documents.tree import Captioned, Item, List, Rules, Section, Title
from printer.genres.verifying import Puzzle
from printer.wording.sentences import Wording


def title_of(say: Wording, options: PrintOptions, title: str, subtitle: str = "") -> Title:
    return Title(title, subtitle, say("booklet_note") if options.booklet else "")


def numbered_rules(say: Wording, genre: str) -> tuple[List, str]:
    """The rules, and the tip that follows them."""
    say = say.about(genre)
    return List([Item(str(number), text) for number, text in enumerate(say.paragraphs("rules"), 1)]), say("rules_tip")


def how_to_play(say: Wording, example: Puzzle, room: Literal["page", "part"] = "page") -> Section:
    genre = example.chart.genre
    pictures = [
        Captioned(puzzle_figure(say, example), say("example_puzzle")),
        Captioned(answer_figure(say, example), say("example_answer")),
    ]
    rules = Rules(*numbered_rules(say, genre), pictures, room=room, anchor=f"picture {genre} rules")
    title = say("how_to_play", genre=genre_name(say, genre))
    return Section(title, [rules], f"rules {genre}", "plain_heading" if room == "page" else "subheading")
