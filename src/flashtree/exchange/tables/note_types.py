"""Anki's stock note types. A text export gives only their names, in its user's language."""

import re
from functools import lru_cache

BASIC, REVERSED, OPTIONAL, TYPED = "basic", "reversed", "optional", "typed"
# English, German, French, Spanish, Portuguese and Italian. Any other name is reported.
_NAMES = {
    OPTIONAL: "optional reversed|wahlweise die umgekehrte|eine oder zwei richtungen"
    "|inversée optionnelle|invertid[ao] opcional|inversa opzionale",
    REVERSED: "reversed|umgekehrte richtung|beide richtungen|deux sens|carte inversée"
    "|invertid[ao]|carta inversa",
    TYPED: "type in|antwort eintippen|saisissez la|teclear la|digite a|digita la",
    # Anki adds + or a few hex digits to a name that is taken.
    BASIC: r"^(basic|einfach|basique|básico|basilare)(\+*|-[0-9a-f]+)$|^$",
}


@lru_cache
def stock_type(name: str) -> str | None:
    name = name.strip().casefold()
    return next((kind for kind, pattern in _NAMES.items() if re.search(pattern, name)), None)
