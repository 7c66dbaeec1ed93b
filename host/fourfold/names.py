"""What a person's name may be, and when two spellings are one person."""

import re
import unicodedata

from fourfold.errors import FourfoldError

# Characters that draw nothing, beyond those of the category C.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_JOINING = "\u0600-\u08ff\u0900-\u0dff\u1000-\u109f\u1780-\u18af"
_EMOJI = "\u00a9\u00ae\u203c-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
# Where a script or an emoji is spelled with such a character.
_NEEDED = re.compile(
    f"(?<=[{_JOINING}])[\u200c\u200d]|(?<=[{_EMOJI}])\ufe0f?(\u200d(?=[{_EMOJI}]))?"
)


def _unseen(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or bool(_BLANK.match(character))


def checked_name(name: str, longest: int = 40) -> str:
    """`name` as it is kept and shown, or an error that says what is wrong with it."""
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    for character in _NEEDED.sub("", tidy):
        if _unseen(character) or not character.isprintable() or character == "\ufffd":
            raise FourfoldError(
                f"a name cannot hold U+{ord(character):04X}, an invisible or control character"
            )
    if not tidy:
        raise FourfoldError(f"a name cannot be blank: it has 1 to {longest} characters")
    if len(tidy) > longest:
        raise FourfoldError(f"a name has 1 to {longest} characters, and this has {len(tidy)}")
    return tidy


def folded(name: str) -> str:
    """What two spellings share if they are one person. It takes any text, checked or not."""
    seen = "".join(character for character in name if not _unseen(character))
    caseless = unicodedata.normalize("NFKC", seen).casefold()
    return " ".join(unicodedata.normalize("NFKC", caseless).split())
