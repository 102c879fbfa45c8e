import pytest

from flashtree.decks.model import Mistake, Precision
from flashtree.replies.verdict import UnreadableReply
from tests.replies.making import expecting, outcome, rows, written


def verdict(answer, reply, **fields):
    return written(answer, **fields).judge(reply)


def pairs(text):
    return [tuple(pair.strip().split(" | ")) for pair in text.strip().split("\n")]


@pytest.mark.parametrize(
    ("answer", "reply"),
    pairs(
        r"""
        Gini index | gini   INDEX
        x = y + 1 | x=y+1
        café | cafe{acute}
        Straße | STRASSE
        ＡＢＣ | abc
        don’t | don't
        `max_depth` | max_depth
        max_depth | `max_depth`
        **bias** and *variance* | bias and variance
        __init__ | __init__
        2*p*(1-p) | 2 * p * (1 - p)
        $O(n \log n)$ | O(n log n)
        $\frac{a+b}{2}$ | (a+b)/2
        $x^{2}$ | x²
        $\alpha$ | α
        $\sqrt{n}$ | sqrt(n)
        $\sqrt{x}$ | √x
        $x \le 2$ | x<=2
        $A \cup [0, \infty)$ | A cup [0, \infty)
        the $n$th term | the nth term
        _entropy_ | entropy
        $\frac{1}{ab}$ | 1/(ab)
        $\frac{1}{ab}$ | 1/(a*b)
        $2 \pi \sqrt{x_0}$ | 2*pi*sqrt(x_0)
        $e^{2x}$ | e^(2x)
        $x^{n+1}$ | x^(n + 1)
        $10^{-3} m$ | 10^-3 m
        `a = b[0]` | a=b[ 0 ]
        Use `git branch -D` | use git branch -D
        5 mW | 5mW
        5 mL | 5 ml
        H₂O | h2o
        $H_2O$ | H2O
        $\mathrm{H_2SO_4}$ | H2SO4
        Ca²⁺ | Ca2+
        Cl⁻ | Cl-
        x ≤ 2 | x<=2
        The median. | median
        ¿Qué? | qué
        How are you? | how are you
        No | no
        No | n
        U.S.A. | usa
        1:10 | 1:10
        010 | 010
        0.360 | .36
        0.5 | 1/2
        −3 | -3
        1,000 | 1000
        1,000 | 1,000
        0,5 | 0.5
        50% | 50
        50% | 0.5
        $5 or $10 | $5 or $10
    """.replace("{acute}", "\u0301")
    ),
)
def test_right(answer, reply):
    assert verdict(answer, reply).outcome.value == "right"


@pytest.mark.parametrize(
    ("answer", "reply"),
    pairs("""
        max_depth | max depth
        non-parametric | nonparametric
        a leaf | leaf
        1-based | 1 based
        كَتَبَ | كتب
        mǎ | ma
        Việt | Viêt
        `SELECT 1;` | SELECT 1
        SELECT * FROM t; | select * from t
        café | cafe
        año | ano
        Łódź | lodz
        ¿Cómo estás? | como estas
    """),
)
def test_accents_and_soft_punctuation_are_close(answer, reply):
    assert verdict(answer, reply).outcome.value == "close"


@pytest.mark.parametrize(
    ("answer", "reply"),
    pairs("""
        entropy | entorpy
        entropy | entroppy
        gini impurity | gini impurty
        mitochondria | mitocondria
        backpropagation | backpropgation
        hyperparameter | hyperparamter
        overfitting | overfiting
        min_samples_leaf | min_sample_leaf
        decision tree | decision trees
        colour | color
        sulfate | sulphate
        overfitting | overfittng
        centre | center
        normalize | normalise
        biblioteca | bibiloteca
        marital | martial
        timbre | timber
        tu regardes | tu regarde
        Maße | Masse
    """),
)
def test_a_near_miss_is_asked_again_without_the_answer_and_then_wrong(answer, reply):
    with pytest.raises(UnreadableReply) as refusal:
        verdict(answer, reply)
    assert answer not in refusal.value.reason
    assert refusal.value.otherwise.outcome.value == "wrong"


def last_verdict(answer, reply, **fields):
    """What stands once the same reply is given twice."""
    try:
        return verdict(answer, reply, **fields)
    except UnreadableReply as refusal:
        return refusal.otherwise


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
        increase | decrease
        it increases the variance | it decreases the variance
        MSE | RMSE
        DBSCAN | HDBSCAN
        L1 | L2
        L1 regularisation | L2 regularisation
        loc | iloc
        df.loc[0] | df.iloc[0]
        min | max
        argmin | argmax
        min_samples_leaf | max_samples_leaf
        hypotension | hypertension
        intracellular | intercellular
        typical | atypical
        afferent | efferent
        abduction | adduction
        ileum | ilium
        causal | casual
        friction | fiction
        mortality | morality
        stimulation | simulation
        mangerons | mangerions
        affect | effect
        desert | dessert
        alkane | alkene
        sodium nitrate | sodium nitrite
        Austria | Australia
        Iran | Iraq
        ethanol | ethanal
        sulfate | sulphite
        Fe²⁺ | Fe³⁺
        INNER JOIN | OUTER JOIN
        propane | propyne
        tutor | tumor
        Gambia | Zambia
        Henry VII | Henry VIII
        Louis XVII | Louis XVIII
        GATTACA | GATATCA
        ser | estar
        hablo | habla
        hablamos | hablemos
        hablábamos | habláramos
        parlerai | parlerais
        chantons | chantions
        pero | perro
        der Hund | den Hund
        かき | かぎ
        中华人民共和国 | 中华人名共和国
        mǎ | mā
        git branch -D | git branch -d
        `True` | `true`
        use `ls` | use `LS`
        `min_samples_leaf` | `min_sample_leaf`
        5 mW | 5 MW
        20 mmol | 20 Mmol
        5 ml | 5 Ml
        $e^{2x}$ | $e^2 x$
        $x^{n+1}$ | $x^n + 1$
        $\\sqrt{2x}$ | $\\sqrt{2} x$
        $2 \\cdot 3 x$ | $23 x$
        C | C++
        C++ | C#
        split | rsplit
        lstrip | rstrip
        print | printf
        printf | sprintf
        strcpy | strncpy
        malloc | calloc
        getattr | setattr
        json.load | json.loads
        println | println!
        float32 | float64
        i++ | ++i
        a-b | ab
        x <= 2 | x < 2
        x = 2 | x ≠ 2
        n | n!
        O(n) | O(n²)
        x + 2³ | x + 23
        -x | x
        it is stable | it is not stable
        about 1 2 | about 12
        1:10 | 1:11
        1945 | 1946
        0.5 | 0.54
        yes | no
    """),
)
def test_a_different_term_never_passes(one, other):
    assert last_verdict(one, other).outcome.value == "wrong"
    assert last_verdict(other, one).outcome.value == "wrong"


@pytest.mark.parametrize(
    ("answer", "reply"),
    pairs("""
        increase | decrease
        min | max
        MSE | RMSE
        float32 | float64
        ser | estar
        `min_samples_leaf` | `min_sample_leaf`
    """),
)
def test_what_is_no_slip_gets_no_second_try(answer, reply):
    assert outcome(written(answer), reply) == "wrong"


@pytest.mark.parametrize(("answer", "reply"), [("010", "10"), ("010", "8"), ("1:10", "70")])
def test_codes_are_matched_as_typed(answer, reply):
    assert verdict(answer, reply).outcome.value == "wrong"


def test_the_difference_is_shown():
    assert last_verdict("Gini impurity", "gini impurty").note == "impurty → impurity"


def test_alternatives_count_and_can_be_close():
    assert verdict("gini", "Gini Index", accept=("gini index",)).outcome.value == "right"
    assert verdict("coffee", "cafe", accept=("café",)).outcome.value == "close"
    assert outcome(written("gini", accept=("gini impurity",)), "gini impurty") == "once"
    assert verdict("4", "four", accept=("four",)).outcome.value == "right"


def test_a_written_number_asks_for_the_digits_written():
    assert not written("3.14159").accepts("3.14")
    assert not written("6.02214e23").accepts("6.024e23")
    assert written("6.02214e23").prompt() == "a number, to 6 significant digits"
    assert written(r"$6.02 \times 10^{23}$").accepts("6.02e23")
    assert not written(("3.14159", "2.71828")).accepts("3.14, 2.72")
    assert written(("3.14159", "2.71828")).accepts("pi, e")
    assert verdict("3.14159", "3.141593").outcome.value == "right"


def test_a_written_number_takes_the_cards_tolerance():
    assert verdict("9.81", "9.8", precision=Precision(tolerance=0.05)).outcome.value == "right"


def test_a_listed_mistake_is_never_a_typo():
    wrong = verdict("entropy", "entrophy", mistakes=(Mistake("entrophy", "No h.", 1),))
    assert (wrong.outcome.value, wrong.mistake.advice) == ("wrong", "No h.")


@pytest.mark.parametrize(
    ("answer", "reply", "outcome"),
    [
        ("`ls -R`", "ls -R", "right"),
        ("café", "cafe\u0301", "right"),
        ("ls -R", "ls -r", "wrong"),
        ("ls -R", "ls-R", "wrong"),
        ("café", "cafe", "wrong"),
        ("3.10", "3.1", "wrong"),
    ],
)
def test_exact_forgives_nothing(answer, reply, outcome):
    assert verdict(answer, reply, exact=True).outcome.value == outcome


@pytest.mark.parametrize(
    ("output", "reply", "outcome"),
    [
        ("1\n2\n3\n", "1 2 3", "right"),
        ("1\n2\n3\n", "1, 2, 3", "right"),
        ("1\n2\n3\n", r"1\n2\n3", "right"),
        ("1\n2\n3\n", "123", "wrong"),
        ("1\n2\n3\n", "1 3 2", "wrong"),
        ("[1, 2]\n", "[1,2]", "right"),
        ("[1, 2]\n", "(1, 2)", "wrong"),
        ("['a']\n", '["a"]', "close"),
        ("2.0\n", "2", "wrong"),
        ("HELLO\n", "hello", "wrong"),
        ("a\nb\n", "ab", "wrong"),
        ("a\nb\n", r"a\nb", "right"),
        ("entropy\n", "entrop", "wrong"),
    ],
)
def test_printed_output(output, reply, outcome):
    assert expecting(output).judge(reply).outcome.value == outcome


@pytest.mark.parametrize(
    ("answer", "reply", "judged"),
    rows("""
        big, large | large | right
        big, large | large, big | right
        big, large | big, small | wrong
        big; large / huge | huge | right
        and/or | or | wrong
        and/or | and/or | right
        begin, start | begin/start | right
        begin, start | begin or stop | wrong
        1,000 | 000 | wrong
        (to) run | run | right
        (to) run | to run | right
        (to) run | to | wrong
        run (fast, far) | far | wrong
        走る（はしる） | 走る | right
        大きい、巨大 | 巨大 | right
        house | houses | wrong
        colour | color | wrong
        biblioteca | bibiloteca | wrong
        el café, la cafetería | el cafe | close
    """),
)
def test_vocabulary(answer, reply, judged):
    assert outcome(written(answer, vocabulary=True), reply) == judged


@pytest.mark.parametrize(
    ("reply", "judged"),
    [("12.34%", "right"), ("12.34", "right"), ("0.1234", "right"), ("12.3%", "once")],
)
def test_a_written_percentage_asks_for_its_digits(reply, judged):
    assert outcome(written("12.34%"), reply) == judged
