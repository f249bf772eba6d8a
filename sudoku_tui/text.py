"""Makes outside text safe to show."""

import re

_USER = re.compile(r"(?:^|//)[^/:]*:(?!//)")


def printable(text: str) -> str:
    """`text` as one line with no control characters; tabs and line breaks become spaces."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)


def redact(url: str) -> str:
    """`url` with its password, if it has one, shown as `***`.

    People paste passwords unescaped, and a mistyped URL ends up in a message, so this parses
    nothing: all from the colon after the user name to the last `@` is hidden.
    """
    before, _, after = url.rpartition("@")
    user = _USER.search(before)
    return f"{before[: user.end()]}***@{after}" if user else url
