"""What a person's name may be, and when two spellings are one person."""

import unicodedata

import regex

from fourfold.errors import FourfoldError

# What draws nothing. Unicode counts the empty Braille cell as a symbol.
_UNSEEN = r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
_FAULTS = {
    r"\p{Bidi_Control}": "changes the direction of the text around it",
    r"\p{Cc}": "is a control character",
    r"[\p{Cs}\N{REPLACEMENT CHARACTER}]": "stands for text that could not be decoded",
    rf"{_UNSEEN}|\p{{Cf}}": "is invisible",
    r"[\p{Cn}\p{Co}\N{OBJECT REPLACEMENT CHARACTER}]": "has no agreed shape",
}
# Where such a character is part of the spelling. Each match is that character alone, or a flag's.
_NEEDED = regex.compile(
    r"""
    # Persian, Urdu and the other scripts whose letters join
      (?<=[\p{Joining_Type=D}\p{Joining_Type=R}\p{Joining_Type=L}]\p{M}*) \p{Join_Control}
    # Sinhala, Devanagari and their kin, on either side of a virama
    | (?<=\p{ccc=Virama}) \p{Join_Control} | (?<=[\p{L}\p{M}]) \p{Join_Control} (?=\p{ccc=Virama})
    # one form of an ideograph, or of a Mongolian letter
    | (?<=\p{Ideographic}) \p{Variation_Selector} | (?<=\p{Mongolian}) [\u180b-\u180f]
    # emoji: in color or not, joined into one, and the flag of a region
    | (?<=\p{Emoji}) [\ufe0e\ufe0f]
    | (?<=\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?) \u200d (?=\p{Extended_Pictographic})
    | (?<=\U0001f3f4) [\U000e0030-\U000e007a]{3,6} \U000e007f
    """,
    regex.VERBOSE,
)


def _spaced(text: str) -> str:
    return regex.sub(r"\p{White_Space}+", " ", text).strip(" ")


def checked_name(name: str, longest: int = 40) -> str:
    """`name` as it is kept and shown, or an error that says what is wrong with it."""
    tidy = _spaced(unicodedata.normalize("NFC", name))
    if len(tidy) > longest:
        raise FourfoldError(f"a name has 1 to {longest} characters, and this has {len(tidy)}")
    bare = _NEEDED.sub("", tidy)
    for pattern, fault in _FAULTS.items():
        if found := regex.search(pattern, bare):
            raise FourfoldError(f"a name cannot hold U+{ord(found[0]):04X}, which {fault}")
    if not regex.search(r"[^\p{M} ]", bare):
        raise FourfoldError(f"a name cannot be blank: it has 1 to {longest} characters")
    return tidy


def folded(name: str) -> str:
    """What two spellings share if they are one person. It takes any text, checked or not.

    It is stored as a key, so a change to it needs a migration.
    """
    caseless = unicodedata.normalize("NFKC", regex.sub(_UNSEEN, "", name)).casefold()
    return _spaced(unicodedata.normalize("NFKC", caseless))
