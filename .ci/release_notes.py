"""Print the changelog's section for a tag, which must be `v` and the version in Cargo.toml."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def release_notes(tag: str) -> str:
    if f'\nversion = "{tag.removeprefix("v")}"\n' not in (ROOT / "Cargo.toml").read_text("utf-8"):
        sys.exit(f"The tag {tag} is not the version in Cargo.toml.")
    for section in re.split("^## ", (ROOT / "CHANGELOG.md").read_text("utf-8"), flags=re.M):
        heading, _, notes = section.partition("\n")
        if f"v{heading}" == tag:
            return notes.strip()
    sys.exit(f"CHANGELOG.md has no section for {tag}.")


if __name__ == "__main__":
    sys.stdout.buffer.write(f"{release_notes(sys.argv[1])}\n".encode())
