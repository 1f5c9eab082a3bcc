"""Write the browser's types from the protocol's structs: python scripts/browser_types.py"""

import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path

from msgspec import inspect

from pusoydos import Rules
from pusoydos.protocol import ClientMessage
from pusoydos.protocol.from_server import ServerMessage
from pusoydos.protocol.groups import GroupMessage, Membership, Race, Rivalry
from pusoydos.protocol.progress import Daily, Progress, RatingHistory, Today
from pusoydos.protocol.replies import DeviceList, GuestInfo, MatchInfo, Offer, Preview, QueuePlace
from pusoydos.protocol.state import Choice

TARGET = Path(__file__).parents[1] / "src/pusoydos/web/static/js/protocol.js"
_HEADING = """\
// Written by scripts/browser_types.py from pusoydos/protocol: change those, not this.
// docs/protocol.md gives the meanings. Only the type checker reads this file."""
_UNIONS = {
    "ServerMessage": ServerMessage,
    "ClientMessage": ClientMessage,
    "GroupMessage": GroupMessage,
}
_OTHER_STRUCTS = (
    Membership,
    Race,
    Rivalry,
    Choice,
    DeviceList,
    GuestInfo,
    MatchInfo,
    Preview,
    Offer,
    QueuePlace,
    Daily,
    Today,
    RatingHistory,
    Progress,
)
# msgspec can neither name a tuple's items nor tell two tuples apart by their lengths.
_TUPLES = {
    "Play": "[cards: string, name: string, top: string]",
    "Move": "[seat: number] | [seat: number, ...play: Play]",
}
_PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def _spell(kind: inspect.Type, structs: dict[str, inspect.StructType]) -> str:
    """The type as TypeScript writes it. Structs that it names are added to `structs`."""
    match kind:
        case inspect.Metadata(extra_json_schema={"title": str(title)}):
            return title
        case (
            inspect.Metadata(extra_json_schema={"examples": values})
            | inspect.LiteralType(values=values)
        ):
            return " | ".join(map(json.dumps, values))
        case inspect.Metadata():
            return _spell(kind.type, structs)
        case inspect.StructType():
            structs.setdefault(kind.cls.__name__, kind)
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(_spell(member, structs) for member in kind.types)
        case inspect.CollectionType():
            item = _spell(kind.item_type, structs)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<string, {_spell(kind.value_type, structs)}>"
    return _PLAIN[type(kind)]


def _object(name: str, properties: list[tuple[str, str, bool]]) -> str:
    lines = [
        f" * @property {{{kind}}} {field if is_required else f'[{field}]'}"
        for field, kind, is_required in properties
    ]
    return "\n".join(["/**", f" * @typedef {{object}} {name}", *lines, " */"])


def _definitions() -> Iterator[str]:
    structs: dict[str, inspect.StructType] = {}
    for name, union in _UNIONS.items():
        yield f"/** @typedef {{{_spell(inspect.type_info(union), structs)}}} {name} */"
    for name, spelling in _TUPLES.items():
        yield f"/** @typedef {{{spelling}}} {name} */"
    always = Rules().written_options
    options = [
        (name, _spell(inspect.type_info(type(value)), structs), name in always)
        for name, value in dataclasses.asdict(Rules()).items()
    ]
    yield _object("Rules", options)
    for struct in _OTHER_STRUCTS:
        _spell(inspect.type_info(struct), structs)
    written: set[str] = set()
    while unwritten := [name for name in structs if name not in written]:
        for name in unwritten:
            info = structs[name]
            tag = [(info.tag_field, json.dumps(info.tag), True)] if info.tag_field else []
            fields = [(f.encode_name, _spell(f.type, structs), f.required) for f in info.fields]
            yield _object(name, tag + fields)
        written.update(unwritten)


def browser_types() -> str:
    return "\n\n".join([_HEADING, *_definitions(), "export {};\n"])


if __name__ == "__main__":
    TARGET.write_text(browser_types(), encoding="utf-8", newline="\n")
