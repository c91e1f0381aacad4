"""The public surface as plain data: what `release-N/interface.json` records, and what later code is held to."""

import dataclasses
import inspect

import printer
from printer.cli import command

LINK = "https://puzz.link/p?shakashaka/3/2/b.h"
FILES = {
    "marks.txt": "#E?/#??",
    "drafts.txt": "genre: shakashaka\n..\n..\ngenre: shakashaka\n4.\n..\ngenre: shakashaka\n5.\n..\n",
    "credited.txt": "genre: shakashaka\ntitle: T\nauthor: A\n1..\n#..\n",
    "b.toml": 'title = "T"\n[[chapter]]\nsources = ["credited.txt"]\n[[edition]]\nname = "other"\n',
}
RUNS = {
    "verify": ["verify", "credited.txt", "drafts.txt"],
    "list": ["list", "rukkuea", "--size", "4"],
    "generate": ["generate", "rukkuea", "--size", "5", "--seed", "s", "--best-of", "2"],
    "export": ["export", LINK, "--to", "svg", "--answer", "--ink-saver"],
    "starter": ["starter", "putteria"],
    "pack": ["pack", "rukkuea", "--count", "2", "--answers", "none"],
    "daily": ["daily", "--date", "2027-01-31", "--days", "2"],
    "print": ["print", "credited.txt", "--answers", "separate"],
    "class-set": ["class-set", "rukkuea", "--pupils", "1", "--seed", "s", "-o", "c.pdf"],
    "reprint": ["reprint", "named-set.json", "Ben Nowak"],
    "book": ["book", "b.toml"],
    "preflight": ["preflight", "out/b/interior.pdf", "--vendor", "home"],
    "explain": ["explain", "shakashaka-7x7-hard-01"],
    "explain as pages": ["explain", LINK, "-o", "w.pdf"],
    "check": ["check", LINK, "--marks", "marks.txt"],
    "guide": ["guide", "rukkuea"],
}


def commands():
    """For each command, its arguments in order and its options by every spelling."""

    def shape(parameter):
        return {
            "flag": bool(getattr(parameter, "is_flag", False)),
            "many": parameter.multiple or parameter.nargs == -1,
            "required": parameter.required,
        }

    return {
        name: {
            "arguments": [shape(p) for p in each.params if p.param_type_name == "argument"],
            "options": {
                spelling: shape(p)
                for p in each.params
                if p.param_type_name == "option"
                for spelling in (*p.opts, *p.secondary_opts)
            },
        }
        for name, each in command.commands.items()
    }


def parameters(thing):
    return [
        {"name": p.name, "kind": p.kind.name, "default": None if p.default is p.empty else repr(p.default)}
        for p in inspect.signature(thing).parameters.values()
    ]


def attributes(thing):
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    return sorted({*fields, *(name for name in vars(thing) if not name.startswith("_"))})


def api():
    things = {name: getattr(printer, name) for name in printer.__all__}
    return {
        # Nobody may build a Puzzle, so its constructor is no promise.
        name: {"parameters": parameters(thing) if name != "Puzzle" else [], "attributes": attributes(thing)}
        for name, thing in things.items()
    }


def json_fields(value, path=""):
    """Every field below a record, as `path:type`."""
    if isinstance(value, dict):
        return {field for key, inner in value.items() for field in json_fields(inner, f"{path}.{key}".lstrip("."))}
    if isinstance(value, list):
        return {field for inner in value for field in json_fields(inner, f"{path}[]".removeprefix("[]"))}
    return {f"{path}:{type(value).__name__}"}
