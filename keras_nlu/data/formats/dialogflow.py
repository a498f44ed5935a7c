"""Exported Dialogflow ES agents, zipped or not."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import NO_EXAMPLES, Entities
from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.data.grammar.templates import Blank, Template, add_templates
from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.archives import open_zip, read_member
from keras_nlu.data.sources.files import decode, read_text
from keras_nlu.data.sources.json_tree import parse_tree
from keras_nlu.data.sources.records import Record, as_record
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import Chunk
from keras_nlu.errors import NLUError

NAME = "dialogflow"

_FOLDERS = ("intents", "entities")
_IN_A_LANGUAGE = re.compile(r"(.+)_(?:usersays|entries)_([A-Za-z0-9-]+)")
_REFERENCE = re.compile(r"(?<!\w)@([\w.-]*\w)(?::([\w-]+))?")


def recognises(source: Source) -> bool:
    if source.is_file(".zip"):
        with open_zip(source.path) as archive:
            return any(name.endswith("agent.json") for name in archive.namelist())
    return (source.path / "agent.json").is_file()


def read(source: Source) -> Contents:
    contents = Contents()
    entities, notes = Entities(contents), contents.notes
    heads: dict[tuple[str, str], Record] = {}
    rows: dict[str, dict[tuple[str, str], list[Record]]] = defaultdict(dict)
    for file, name, value in _files(source.path, notes):
        if isinstance(value, list) and (match := _IN_A_LANGUAGE.fullmatch(file.stem)):
            key = (file.parent.name, match[1])
            rows[match[2].lower()][key] = [as_record(item, name) for item in value]
        else:
            heads[file.parent.name, file.stem] = as_record(value, name)
    agent = heads.pop(("", "agent"))
    agent.note_unused(["language"], notes)
    default = agent.field("language", str, "en").lower()
    chosen = rows[source.choose(sorted(rows), default, "language", notes)]
    templates: list[Template] = []
    for (folder, stem), head in heads.items():
        # The oldest exports have the rows inside the intent or the entity.
        found = chosen.pop((folder, stem), []) + head.records("userSays") + head.records("entries")
        if folder == "intents":
            templates += _templates(head, found, entities, notes)
        else:
            _define_entity(head, found, entities, notes)
    for folder, stem in chosen:
        missing = quote(f"{folder}/{stem}.json")
        raise NLUError(f"{source.path}: {missing} is missing. Export the whole agent again.")
    add_templates(templates, entities, contents)
    return entities.finish()


def _files(path: Path, notes: Notes) -> Iterator[tuple[PurePosixPath, str, Any]]:
    """For each file of the agent: its path from agent.json's folder, its name and its JSON."""
    if path.is_dir():
        found = [file for folder in _FOLDERS for file in (path / folder).glob("[!.]*.json")]
        for file in (path / "agent.json", *sorted(found, key=Path.as_posix)):
            inner = PurePosixPath(file.relative_to(path).as_posix())
            yield inner, str(file), parse_tree(read_text(file, notes), str(file))
        return
    with open_zip(path) as archive:
        members = {PurePosixPath(m.filename.replace("\\", "/")): m for m in archive.infolist()}
        roots = [file.parent for file in members if file.name == "agent.json"]
        if len(roots) != 1:
            raise NLUError(
                f"{path}: a zip must hold one Dialogflow ES agent, with its agent.json. "
                "Unpack any other data, and pass its files."
            )
        folders = [roots[0] / folder for folder in _FOLDERS]
        wanted = [file for file in members if file.parent in folders and file.match("[!.]*.json")]
        for member in (roots[0] / "agent.json", *sorted(wanted, key=str)):
            name = f"{path}/{excerpt(str(member))}"
            text = decode(read_member(archive, members[member]), name, notes)
            yield member.relative_to(roots[0]), name, parse_tree(text, name)


def _define_entity(head: Record, entries: list[Record], entities: Entities, notes: Notes) -> None:
    options = ("automatedExpansion", "allowFuzzyExtraction")
    head.note_unused(("name", "entries", "isRegexp", "isEnum", *options), notes)
    entity = entities.get(head.name("name"), head.origin)
    entity.closed = bool(entries) and not any(map(head.flag, options))
    for entry in entries:
        entry.note_unused(("value", "synonyms"), notes)
        value, synonyms = entry.name("value"), entry.texts("synonyms")
        if head.flag("isRegexp"):
            entity.regexes.append(entry.field("value", str))
            entity.closed = False
        elif any(map(_REFERENCE.search, (value, *synonyms))):
            message = "the composite entries of these entities are not used"
            notes.add_name(entry.origin, message, entity.name)
            entity.closed = False
        else:
            entity.add(value, synonyms)


def _templates(
    head: Record, phrases: list[Record], entities: Entities, notes: Notes
) -> Iterator[Template]:
    head.note_unused(("name", "userSays", "fallbackIntent"), notes)
    if not phrases:
        notes.add_name(head.origin, NO_EXAMPLES, head.name("name"))
    intent = OUT_OF_SCOPE if head.flag("fallbackIntent") else head.name("name")
    for phrase in phrases:
        phrase.note_unused(("data", "isTemplate"), notes)
        parts: list[Chunk | Blank] = []
        for part in phrase.records("data"):
            part.note_unused(("text", "meta", "alias"), notes)
            text, entity = part.field("text", str, ""), part.field("meta", str, "").strip("@ ")
            if entity and entity != "sys.ignore":
                slot = part.name("alias") if part.get("alias") else entity.removeprefix("sys.")
                entities.bind(slot, entity, part.origin)
                parts.append(Chunk(text, slot))
            elif phrase.flag("isTemplate"):
                parts += _template_parts(text, entities, part.origin)
            else:
                parts.append(Chunk(text))
        yield Template(parts, intent, phrase.origin)


def _template_parts(text: str, entities: Entities, origin: str) -> Iterator[Chunk | Blank]:
    """A phrase in template mode, as in `weather in @sys.geo-city:city`."""
    done = 0
    for match in _REFERENCE.finditer(text):
        slot = match[2] or match[1].removeprefix("sys.")
        yield Chunk(text[done : match.start()])
        yield Blank(slot, entities.bind(slot, match[1], origin))
        done = match.end()
    yield Chunk(text[done:])
