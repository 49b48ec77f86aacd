"""Brings a language's file up to date with the code, or starts a new one: `... catalogue de`."""

import argparse
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

CLIENT = Path(__file__).parent.parent / "client"


def wanted() -> Catalog:
    """Every message that the client's code can show."""
    catalogue = Catalog(project="netcards")
    for path, line, message, _comments, context in extract_from_dir(CLIENT):
        catalogue.add(message, locations=[(path, line)], context=context)
    return catalogue


def update(language: str) -> None:
    path = CLIENT / "locale" / f"{language}.po"
    catalogue = Catalog(language, project="netcards", header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
    missing = sum(not message.string for message in catalogue)
    print(f"{path.name}: {missing} of {len(catalogue)} messages still to translate")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    update(parser.parse_args().language)
