"""Brings a language's files up to date with the code, or starts a new one: `... catalogue de`."""

import argparse
import io
import re
from pathlib import Path

import polib
from babel.messages import Catalog, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

CLIENT = Path(__file__).parent.parent / "client"
_KEYWORDS = DEFAULT_KEYWORDS | {"NP_": DEFAULT_KEYWORDS["pgettext"]}
_PLACEHOLDERS = re.compile(rb'^"(Report-Msgid|PO-Revision|Last-Translator|Language-Team).*\n', re.M)


def wanted() -> Catalog:
    """Every message that the client's code can show."""
    catalogue = Catalog(project="netcards")
    found = extract_from_dir(CLIENT, keywords=_KEYWORDS)
    for path, line, message, _comments, context in found:
        catalogue.add(message, locations=[(path, line)], context=context)
    return catalogue


def compiled(path: Path) -> bytes:
    """What the client reads. Parsing the source would add a sixth to its start-up time."""
    return polib.pofile(str(path), encoding="utf-8").to_binary()


def update(language: str) -> None:
    path = CLIENT / "locale" / f"{language}.po"
    catalogue = Catalog(language, project="netcards", header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    catalogue.project, catalogue.version = "netcards", ""
    catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    written = io.BytesIO()
    pofile.write_po(written, catalogue, width=100, no_location=True, ignore_obsolete=True)
    path.write_bytes(_PLACEHOLDERS.sub(b"", written.getvalue()))
    path.with_suffix(".mo").write_bytes(compiled(path))
    missing = sum(not message.string for message in catalogue)
    print(f"{path.name}: {missing} of {len(catalogue)} messages still to translate")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    update(parser.parse_args().language)
