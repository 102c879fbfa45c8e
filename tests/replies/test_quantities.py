import subprocess
import sys
from itertools import permutations

import pint
import pytest

from flashtree.decks.model import Mistake, Precision
from flashtree.replies.scratch import Scratch
from tests.replies.making import expecting, mistake, outcome, rows, written


@pytest.mark.parametrize(
    ("value", "unit", "reply", "verdict"),
    rows("""
        29.43 | m/s | 29.4 m/s | right
        29.43 | m/s | 29.43m/s | right
        29.43 | m/s | 9.81 * 3 m/s | right
        29.43 | m/s | 106 km/h | right
        29.43 | m/s | 65.8 mph | right
        29.43 | m/s | 29,4 m s^-1 | right
        29.43 | m/s | 29.4 m·s⁻¹ | right
        29.43 | m/s | 29.4 m s-1 | right
        29.43 | m/s | 29.4 metres per second | right
        29.43 | m/s | 2.94e3 cm/s | right
        29.43 | m/s | 2.94 x 10^3 cm/s | right
        29.43 | m/s | 29.5 m/s | close
        29.43 | m/s | 29 m/s | once
        29.43 | m/s | 0.029 km/s | once
        29.43 | m/s | 29.4 km/h | wrong
        29.43 | m/s | 29.4 m/s^2 | wrong
        29.43 | m/s | 29.4 | again
        29.43 | m/s | m/s | again
        29.43 | m/s | 29.4 blips | again
        29.43 | m/s | 1/0 m/s | again
        29.43 | m/s | 1 m^9^9^9 | again
        29.43 | m/s | 1 km^300/m^299/s | again
        29.43 | m/s | 1 __import__('os') | again
        5 | mW | 0.005 W | right
        5 | mW | 5 MW | wrong
        5 | mW | 5 mw | again
        5 | km | 3.11 mi | right
        1234 | m | 1.24 km | wrong
        1234 | m | 1.23 km | once
        180 | s | 3 min | right
        3 | J | 3 N m | right
        3 | N*m | 3 Nm | right
        50 | Hz | 50/s | right
        50 | Hz | 50 1/s | right
        50 | rad/s | 50 Hz | again
        4.7 | ohm | 4700 mΩ | right
        2.5 | um | 2.5 µm | right
        90 | degree | pi/2 rad | right
        90 | degree | 90° | right
        0.8 | % | 0.8% | right
        20 | degC | 68 °F | right
        20 | degC | 293.15 K | right
        20 | °C | 20℃ | right
        20 | degC | 20 K | wrong
        5 | delta_degC | 5 °C | right
        5 | delta_degC | 5 K | right
        4186.0 | J/(kg K) | 4.19 kJ/(kg °C) | right
        4186.0 | J/(kg K) | 4.19 kJ/kg K | again
        8 | Mbit/s | 1 MB/s | right
        8 | Mbit/s | 8 Mb/s | right
        8 | Mbit/s | 8 MB/s | wrong
        3 | apples | 3 apples | right
        3 | apples | 3 kg | again
        298 | K | 298 Kelvin | right
        298 | K | 298k | again
        8 | Arachnids | 8 | right
        8 | Arachnids | 6 | wrong
        0.4 | degC | 274 K | once
        0.4 | degC | 273.55 K | right
        0.4 | degC | 0.85 degC | wrong
        1111.0 | m | 1110 m | once
        20 | Nm | 20 N m | right
        20 | Nm | 20 J | right
        20 | Ns | 20 N s | again
        25 | degC | 25 C | again
        25 | degC | 25 kg | wrong
        8.314 | J/(mol K) | 8.31 J/mol·K | again
        1.496e8 | km | 1 AU | right
        5.0e-5 | T | 0.5 G | right
        100000 | Pa | 1000 mb | right
        2000 | B | 2 KB | right
        133.32 | Pa | 1 Torr | right
        4700 | ohm | 4.7 kOhm | right
        2 | ppm | 2000 ppb | right
    """),
)
def test_verdict(value, unit, reply, verdict):
    expected = expecting(float(value) if "." in value else int(value), unit=unit)
    assert expected.unfairness() is None
    assert outcome(expected, reply) == verdict


FAMILIES = [
    "nm mm m km inch ft mile",
    "m/s km/h mph knot",
    "J kJ eV kWh cal N*m kg*m^2/s^2",
    "Pa kPa bar atm psi N/mm^2",
    "K degC degF degR",
    "J/(kg*K) cal/(g*degC) kJ/(kg*degF)",
    "mol/L mmol/m^3",
    "bit/s kB/s Gibit/h",
]


def test_conversions_agree_with_pint():
    registry = pint.UnitRegistry()
    pairs = ((family, pair) for family in FAMILIES for pair in permutations(family.split(), 2))
    for family, (own, other) in pairs:
        for value in (37.2, 451.3):
            expected = expecting(value, unit=own)
            converted, off = (registry.Quantity(value * k, own).m_as(other) for k in (1, 1.1))
            digits = 6 if "K degC" in family else 3  # on another zero, they count as converted
            assert expected.accepts(f"{converted:.{digits}g} {other}"), (own, other)
            if f"{off:.2g}" != f"{converted:.2g}":
                assert not expected.accepts(f"{off:.6g} {other}"), (own, other)


def test_a_wrong_dimension_is_named_and_a_conversion_shown():
    expected = expecting(29.43, unit="m/s")
    assert expected.judge("29.4 m/s^2").note == "That measures length/time², not length/time."
    assert expected.judge("29.4 M/S").note.endswith("Case counts.")
    assert expected.judge("108 km/h").read_as == "30 m/s"


def test_a_set_precision_is_in_the_cards_unit():
    expected = expecting(29.43, unit="m/s", precision=Precision(tolerance=0.5))
    assert expected.prompt() == "a number and its unit, within 0.5 in m/s"
    assert [outcome(expected, f"{n} km/h") for n in (107, 108)] == ["right", "wrong"]


def test_mistakes_are_in_the_cards_unit():
    computed = expecting(29.43, unit="m/s", mistakes=[mistake("half", 14.715)])
    assert computed.judge("53 km/h").mistake.name == "half"
    typed = written("9.81 m/s^2", unit="m/s^2", mistakes=(Mistake("1.62", "The moon.", 1),))
    assert typed.judge("162 cm/s²").mistake.advice == "The moon."
    assert outcome(typed, "981 cm/s2") == "right"


def test_the_questions_own_quantity_is_no_reply():
    expected = expecting(5000, unit="m", question="How many metres is 5 km?")
    assert (outcome(expected, "5 km"), outcome(expected, "5000 m")) == ("again", "right")


def test_a_scratch_name_does_not_hide_a_unit():
    scratch = Scratch()
    scratch.work("m = 2")
    assert outcome(expecting(6, unit="m/s"), "3*m m/s", scratch) == "right"
    assert outcome(expecting(6, unit="m/s"), "600 cm/s", scratch) == "right"


def test_what_the_author_is_told():
    assert "not a known unit" in expecting(3, unit="metrs").warning()[1]
    assert expecting(3, unit="m").warning() is None
    assert "real number" in expecting("three", unit="m").unfairness()


def test_a_card_is_drawn_without_loading_pint():
    code = "import sys; from tests.replies.making import expecting"
    code += "; assert not expecting(2.5, unit='m/s').unfairness(); assert 'pint' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
