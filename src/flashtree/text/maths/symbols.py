"""The allow-list: each LaTeX name that has a Unicode form with the same meaning."""

import re
import unicodedata

from flashtree.text.maths.model import THIN_SPACE, WIDE_SPACE, Kind, Symbol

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
    R ℝ  N ℕ  Z ℤ  varkappa ϰ  digamma ϝ  beth ℶ  hslash ℏ  mho ℧  eth ð  complement ∁  surd √
    varGamma Γ  varDelta Δ  varTheta Θ  varLambda Λ  varPi Π  varSigma Σ  varPhi Φ  varPsi Ψ
    varOmega Ω  sharp ♯  flat ♭  natural ♮  ddagger ‡  dag †  intercal ⊤  lozenge ◊  bigstar ★
    measuredangle ∡  triangledown ▽  clubsuit ♣  diamondsuit ♢  heartsuit ♡  spadesuit ♠  qed ∎
    dotsm ⋯  dotsi ⋯  dotso …  iddots ⋰  llbracket ⟦  rrbracket ⟧  ulcorner ⌜  urcorner ⌝
    lparen (  rparen )  S §  P ¶  AA Å  ss ß  pounds £  euro €  textbackslash \\  textdegree °
"""
_OPERATORS = """
    pm ±  mp ∓  times ×  div ÷  cdot ·  ast ∗  star ⋆  circ ∘  bullet ∙  oplus ⊕  ominus ⊖
    otimes ⊗  odot ⊙  oslash ⊘  cap ∩  cup ∪  sqcap ⊓  sqcup ⊔  uplus ⊎  setminus ∖
    land ∧  wedge ∧  lor ∨  vee ∨  veebar ⊻  bowtie ⋈  bmod mod  mod mod  amalg ⨿  diamond ⋄
    ltimes ⋉  rtimes ⋊  Join ⋈  boxplus ⊞  boxminus ⊟  boxtimes ⊠  circledast ⊛  bigcirc ◯
    smallsetminus ∖  centerdot ·  cdotp ·  dotplus ∔  bigtriangleup △  bigtriangledown ▽
    wr ≀  barwedge ⊼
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
    twoheadrightarrow ↠  twoheadleftarrow ↞  rightarrowtail ↣  hookleftarrow ↩  leadsto ⇝
    rightsquigarrow ⇝  rightrightarrows ⇉  leftleftarrows ⇇  rightleftarrows ⇄  leftrightarrows ⇆
    leftrightharpoons ⇋  rightharpoonup ⇀  leftharpoonup ↼  dashrightarrow ⇢  curvearrowright ↷
    nearrow ↗  searrow ↘  swarrow ↙  nwarrow ↖  updownarrow ↕  Uparrow ⇑  Downarrow ⇓
    Updownarrow ⇕  nrightarrow ↛  nRightarrow ⇏  nLeftarrow ⇍  nLeftrightarrow ⇎  restriction ↾
    upharpoonright ↾  lhd ⊲  rhd ⊳  unlhd ⊴  unrhd ⊵  triangleleft ◁  triangleright ▷
    vartriangleleft ⊲  vartriangleright ⊳  trianglelefteq ⊴  trianglerighteq ⊵  nless ≮  ngtr ≯
    leqq ≦  geqq ≧  lneq ⪇  gneq ⪈  lll ⋘  ggg ⋙  lessgtr ≶  gtrless ≷  nsim ≁  ncong ≇  approxeq ≊
    thicksim ∼  thickapprox ≈  backsim ∽  eqqcolon ≕  coloneq ≔  preccurlyeq ≼  succcurlyeq ≽
    nsupseteq ⊉  subsetneqq ⫋  supsetneqq ⫌  Subset ⋐  Supset ⋑  sqsubset ⊏  sqsupset ⊐
    sqsupseteq ⊒  owns ∋  nparallel ∦  pitchfork ⋔  Vdash ⊩  nvdash ⊬  nvDash ⊭  smile ⌣  frown ⌢
    multimap ⊸
"""
_INTEGRALS = "int ∫  iint ∬  iiint ∭  oint ∮  oiint ∯"
_BIG_OPERATORS = """
    sum ∑  prod ∏  coprod ∐  bigcup ⋃  bigcap ⋂  bigvee ⋁  bigwedge ⋀  bigoplus ⨁  bigotimes ⨂
    bigsqcup ⨆  biguplus ⨄  bigodot ⨀
"""
_FUNCTION_NAMES = """
    sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg
    arg deg det dim gcd hom ker Pr
"""
_ITERATOR_NAMES = "lim liminf limsup max min sup inf argmax argmin colim"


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
    **dict.fromkeys(["~", "\\ ", "\\\n", r"\,", r"\:", r"\;", r"\>", r"\enspace"], THIN_SPACE),
    **dict.fromkeys([r"\quad", r"\qquad"], WIDE_SPACE),
    "-": Symbol("−", Kind.OPERATOR),
    r"\colon": Symbol(":", Kind.SEPARATOR),
}

# These change only size or spacing.
IGNORED = {
    *(r"\displaystyle", r"\textstyle", r"\limits", r"\nolimits", r"\nonumber", r"\notag", r"\!"),
    *(rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")),
    *(r"\middle", r"\scriptstyle", r"\scriptscriptstyle", r"\hline", r"\strut", r"\mathstrut"),
    *(r"\tiny", r"\scriptsize", r"\footnotesize", r"\small", r"\normalsize", r"\large", r"\Large"),
    *(r"\LARGE", r"\huge", r"\Huge", r"\noindent", r"\centering", r"\allowbreak", r"\/", r"\-"),
    *(r"\negthinspace", r"\smash", r"\mathclap", r"\mathllap", r"\mathrlap", r"\ensuremath"),
    r"\vcenter",
}
IGNORED_WITH_ARGUMENT = {r"\color", r"\textcolor", r"\label", r"\vspace", r"\href", r"\require"}
SPACES_WITH_WIDTH = {r"\hspace", r"\mspace", r"\kern", r"\mkern", r"\hskip", r"\mskip"}
CLASSES = {
    r"\mathop": Kind.ITERATOR,
    r"\mathrel": Kind.RELATION,
    r"\mathbin": Kind.OPERATOR,
    r"\mathpunct": Kind.SEPARATOR,
    **dict.fromkeys([r"\mathord", r"\mathopen", r"\mathclose", r"\mathinner"], Kind.VALUE),
}

# Commands that others can spell. A deck's own macros come before these.
SHORTHANDS = r"""
    \def\newline{\\}  \def\cr{\\}  \def\thinspace{\,}  \def\space{\ }  \def\hfill{\quad}
    \def\substack#1{\begin{gathered}#1\end{gathered}}  \def\tag#1{\quad\text{(#1)}}
    \def\textsuperscript#1{^{\text{#1}}}  \def\textsubscript#1{_{\text{#1}}}
    \def\nicefrac{\frac}  \def\sfrac{\frac}  \def\fbox#1{\boxed{\text{#1}}}  \def\colorbox#1{\text}
    \def\abs#1{\left|#1\right|}  \def\norm#1{\left\|#1\right\|}
    \def\bra#1{\left\langle#1\right|}  \def\ket#1{\left|#1\right\rangle}
    \def\varinjlim{\underset{\to}{\lim}}  \def\varprojlim{\underset{\gets}{\lim}}
"""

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
    r"\acute": ("\u0301", "acute"),
    r"\grave": ("\u0300", "grave"),
    r"\breve": ("\u0306", "breve"),
    r"\mathring": ("\u030a", "ring"),
    r"\dddot": ("\u20db", "dddot"),
    **{f"\\{word}": ("", word) for word in ("underbrace", "overbrace", "boxed", "cancel")},
}
TEXT_ACCENTS = {r"\"": "\u0308", r"\'": "\u0301", r"\^": "\u0302", r"\~": "\u0303"}

UPRIGHT = "UPRIGHT"
FONTS = {
    **dict.fromkeys([r"\mathbf", r"\boldsymbol", r"\bm", r"\pmb"], "BOLD"),
    **dict.fromkeys([r"\mathcal", r"\mathscr"], "SCRIPT"),
    **dict.fromkeys([r"\mathrm", r"\mathit", r"\mathsf", r"\mathtt"], UPRIGHT),
    **dict.fromkeys([r"\mathbb", r"\Bbb", r"\mathds", r"\mathbbm"], "DOUBLE-STRUCK"),
    r"\mathfrak": "FRAKTUR",
    r"\mathnormal": "",
}
FONT_SWITCHES = {r"\bf": "BOLD", r"\cal": "SCRIPT", r"\it": "", r"\rm": UPRIGHT, r"\tt": UPRIGHT}
TEXT_FONTS = {
    **{rf"\text{font}": "" for font in ("", "rm", "it", "tt", "sf", "sc", "up", "normal")},
    **dict.fromkeys([r"\mbox", r"\hbox", r"\emph"], ""),
    r"\textbf": "BOLD",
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
    "rcases": ("", "}", "l"),
}
EQUATIONS = {
    *("aligned", "align", "alignat", "alignedat", "flalign", "eqnarray", "split", "multline"),
    *("gathered", "gather", "equation", "displaymath", "math"),
}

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
    """A letter or digit in one of Unicode's mathematical alphabets, if that has it."""
    if font in ("", UPRIGHT) or not character.isalnum():
        return character
    apart = unicodedata.normalize("NFD", character)
    letter = re.sub("LATIN |GREEK |LUNATE |LETTER ", "", unicodedata.name(apart[0], ""))
    # A few letters, such as ℝ, are older than the alphabets and are named differently.
    for alphabet in (f"MATHEMATICAL {font}", font.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{alphabet} {letter}") + apart[1:]
        except KeyError:
            continue
    return character
