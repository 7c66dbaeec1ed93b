"""Characters that draw nothing or steer a terminal: spelling them out, and dropping them."""

import re

# What draws nothing, and can hide text or turn it round. The joiners U+200C and U+200D are not
# here, as Persian, Sinhala and emoji are spelled with them, and some flags are spelled with tags.
_HIDDEN = (
    r"\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb"
    r"\U000e0000-\U000e007f"
)
_FLAG = r"(\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f)"
_UNSEEN = re.compile(f"{_FLAG}|[{_HIDDEN}]")
_UNSAFE = re.compile(rf"{_FLAG}|[{_HIDDEN}\x00-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    """Text that is safe in a terminal: control characters and hidden ones are spelled out."""
    return _UNSAFE.sub(lambda found: found[1] or ascii(found[0])[1:-1], text)


def visible(text: str) -> str:
    """`text` without its hidden characters."""
    return _UNSEEN.sub(r"\1", text)
