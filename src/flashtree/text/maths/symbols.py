"""The allow-list: each LaTeX name that has a Unicode form with the same meaning."""

import re
import unicodedata

from flashtree.text.maths.model import THIN_SPACE, WIDE_SPACE, Kind, Symbol, Unsupported

# In these tables a command's name is followed by its character.
_VALUES = """
    alpha α  beta β  gamma γ  delta δ  epsilon ϵ  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ
    iota ι  kappa κ  lambda λ  mu μ  nu ν  xi ξ  omicron ο  pi π  varpi ϖ  rho ρ  varrho ϱ  sigma σ
    varsigma ς  tau τ  upsilon υ  phi ϕ  varphi φ  chi χ  psi ψ  omega ω
    Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ  Upsilon Υ  Phi Φ  Psi Ψ  Omega Ω
    infty ∞  partial ∂  nabla ∇  ell ℓ  hbar ℏ  aleph ℵ  Re ℜ  Im ℑ  wp ℘  imath ı  jmath ȷ
    emptyset ∅  varnothing ∅  forall ∀  exists ∃  nexists ∄  neg ¬  lnot ¬  top ⊤  bot ⊥
    angle ∠  triangle △  square □  Box □  blacksquare ■  Diamond ◇  checkmark ✓  degree °
    prime ′  dagger †  dots …  ldots …  dotsc …  dotsb ⋯  cdots ⋯  vdots ⋮  ddots ⋱  backslash \\
    langle ⟨  rangle ⟩  lfloor ⌊  rfloor ⌋  lceil ⌈  rceil ⌉  lbrace {  rbrace }  lbrack [  rbrack ]
    vert |  lvert |  rvert |  Vert ‖  lVert ‖  rVert ‖  | ‖  { {  } }  % %  $ $  # #  & &  _ _
    R ℝ  N ℕ  Z ℤ
"""
_OPERATORS = """
    pm ±  mp ∓  times ×  div ÷  cdot ·  ast ∗  star ⋆  circ ∘  bullet ∙  oplus ⊕  ominus ⊖
    otimes ⊗  odot ⊙  oslash ⊘  cap ∩  cup ∪  sqcap ⊓  sqcup ⊔  uplus ⊎  setminus ∖
    land ∧  wedge ∧  lor ∨  vee ∨  veebar ⊻  bowtie ⋈  bmod mod  mod mod
"""
_RELATIONS = """
    lt <  gt >  le ≤  leq ≤  leqslant ≤  ge ≥  geq ≥  geqslant ≥  ne ≠  neq ≠  nleq ≰  ngeq ≱
    ll ≪  gg ≫  approx ≈  sim ∼  simeq ≃  cong ≅  equiv ≡  propto ∝  asymp ≍  doteq ≐  triangleq ≜
    coloneqq ≔  lesssim ≲  gtrsim ≳  prec ≺  succ ≻  preceq ⪯  succeq ⪰  in ∈  notin ∉  ni ∋
    subset ⊂  supset ⊃  subseteq ⊆  supseteq ⊇  subsetneq ⊊  supsetneq ⊋  nsubseteq ⊈
    sqsubseteq ⊑  mid |  nmid ∤  parallel ∥  perp ⊥  vdash ⊢  dashv ⊣  models ⊨  vDash ⊨
    to →  rightarrow →  gets ←  leftarrow ←  leftrightarrow ↔  uparrow ↑  downarrow ↓  mapsto ↦
    Rightarrow ⇒  implies ⇒  Leftarrow ⇐  impliedby ⇐  Leftrightarrow ⇔  iff ⇔  hookrightarrow ↪
    longrightarrow →  longleftarrow ←  longleftrightarrow ↔  longmapsto ↦  Longrightarrow ⇒
    Longleftarrow ⇐  Longleftrightarrow ⇔  rightleftharpoons ⇌  therefore ∴  because ∵
"""
_INTEGRALS = "int ∫  iint ∬  iiint ∭  oint ∮"
_BIG_OPERATORS = """
    sum ∑  prod ∏  coprod ∐  bigcup ⋃  bigcap ⋂  bigvee ⋁  bigwedge ⋀  bigoplus ⨁  bigotimes ⨂
"""
_FUNCTION_NAMES = """
    sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg
    arg deg det dim gcd hom ker Pr
"""
_ITERATOR_NAMES = "lim liminf limsup max min sup inf argmax argmin"


def _named(table: str, kind: Kind) -> dict[str, Symbol]:
    words = table.split()
    pairs = zip(words[::2], words[1::2], strict=True)
    return {"\\" + name: Symbol(text, kind) for name, text in pairs}


SYMBOLS = {
    **_named(_VALUES, Kind.VALUE),
    **_named(_OPERATORS, Kind.OPERATOR),
    **_named(_RELATIONS, Kind.RELATION),
    **_named(_INTEGRALS, Kind.FUNCTION),
    **_named(_BIG_OPERATORS, Kind.ITERATOR),
    **{"\\" + name: Symbol(name, Kind.FUNCTION) for name in _FUNCTION_NAMES.split()},
    **{"\\" + name: Symbol(name, Kind.ITERATOR) for name in _ITERATOR_NAMES.split()},
    **{sign: Symbol(sign, Kind.OPERATOR) for sign in "+−*×÷·±"},
    **{sign: Symbol(sign, Kind.RELATION) for sign in "=<>:≤≥≠≈∈→"},
    **{sign: Symbol(sign, Kind.SEPARATOR) for sign in ",;"},
    **dict.fromkeys(["~", "\\ ", "\\\n", r"\,", r"\:", r"\;", r"\enspace"], THIN_SPACE),
    **dict.fromkeys([r"\quad", r"\qquad"], WIDE_SPACE),
    "-": Symbol("−", Kind.OPERATOR),
    r"\colon": Symbol(":", Kind.SEPARATOR),
}

# These change only size or spacing.
IGNORED = {
    *(r"\displaystyle", r"\textstyle", r"\limits", r"\nolimits", r"\nonumber", r"\notag", r"\!"),
    *(rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")),
    r"\middle",
}

# The combining mark for one letter, and the word that stands for it over anything longer.
ACCENTS = {
    r"\hat": ("\u0302", "hat"),
    r"\widehat": ("\u0302", "hat"),
    r"\tilde": ("\u0303", "tilde"),
    r"\widetilde": ("\u0303", "tilde"),
    r"\bar": ("\u0304", "bar"),
    r"\overline": ("\u0304", "overline"),
    r"\underline": ("\u0332", "underline"),
    r"\dot": ("\u0307", "dot"),
    r"\ddot": ("\u0308", "ddot"),
    r"\check": ("\u030c", "check"),
    r"\vec": ("\u20d7", "vec"),
    r"\overrightarrow": ("\u20d7", "vec"),
}

UPRIGHT = "UPRIGHT"
FONTS = {
    **dict.fromkeys([r"\mathbf", r"\boldsymbol", r"\bm", r"\pmb"], "BOLD"),
    **dict.fromkeys([r"\mathcal", r"\mathscr"], "SCRIPT"),
    **dict.fromkeys([r"\mathrm", r"\mathit", r"\mathsf", r"\mathtt"], UPRIGHT),
    r"\mathbb": "DOUBLE-STRUCK",
    r"\mathfrak": "FRAKTUR",
}

# Brackets and column alignment.
MATRICES = {
    "matrix": ("", "", "c"),
    "smallmatrix": ("", "", "c"),
    "pmatrix": ("(", ")", "c"),
    "bmatrix": ("[", "]", "c"),
    "Bmatrix": ("{", "}", "c"),
    "vmatrix": ("|", "|", "c"),
    "Vmatrix": ("‖", "‖", "c"),
    "cases": ("{", "", "l"),
    "dcases": ("{", "", "l"),
}
EQUATIONS = {"aligned", "align", "split", "gathered", "gather", "equation"}

SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤′",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀ′",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
# Superscripts that already sit high on the line.
MARKS = {"′": "′", "′′": "″", "′′′": "‴", "∘": "°", "*": "*", "∗": "*", "⋆": "⋆", "†": "†"}


def in_font(character: str, font: str) -> str:
    """A letter or digit in one of Unicode's mathematical alphabets."""
    if font in ("", UPRIGHT) or not character.isalnum():
        return character
    letter = re.sub("LATIN |GREEK |LUNATE |LETTER ", "", unicodedata.name(character, ""))
    # A few letters, such as ℝ, are older than the alphabets and are named differently.
    for alphabet in (f"MATHEMATICAL {font}", font.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{alphabet} {letter}")
        except KeyError:
            continue
    raise Unsupported(character)
