"""Ask the terminal about itself, without waiting for it.

Its reply comes in among the keys. So only the keyboard sends a request, when it is about to wait
for a key anyway, and a command that reads no keys never asks.
"""

import re

replies: dict[str, list[str]] = {}  # the fields of each, by the last letter of its request
_is_sent: dict[str, bool] = {}


def reply_to(request: str) -> list[str]:
    """Nothing until the reply has come."""
    _is_sent.setdefault(request, False)
    return replies.get(request[-1], [])


def take_requests() -> str:
    unsent = [request for request, is_sent in list(_is_sent.items()) if not is_sent]
    _is_sent.update(dict.fromkeys(unsent, True))
    return "".join(unsent)


def note_reply(sequence: str) -> bool:
    """Whether what followed an Escape was a reply, rather than a key."""
    if reply := re.fullmatch(r"\[\?([\d;]*)([a-zA-Z])", sequence):
        replies[reply[2]] = reply[1].split(";")
    return bool(reply)
