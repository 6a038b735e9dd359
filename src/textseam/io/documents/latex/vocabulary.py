"""What the common commands and environments mean. Names have no backslash or star."""

import re
from functools import cache

from textseam.io.html import names
from textseam.text.document import BlockKind

HEADING_RANKS = {
    "title": 1,
    "part": 2,
    "chapter": 3,
    "section": 4,
    "subsection": 5,
    "frametitle": 6,
    "subsubsection": 6,
    "paragraph": 7,
    "subparagraph": 8,
}
# Classes often wrap a heading in a command of their own, such as \mysection.
HEADING = re.compile(r"[a-zA-Z]{0,8}?((?:sub){0,2}(?<!inter)section|chapter)")
REFERENCE = re.compile(
    r"(?i:|eq|c|auto|v|full|pretty|th|name|title|sub|labelc|c?page)ref(?:range)?"
)
CITATION = re.compile(r"(?!href|hyperref)\w*ref|\w*[cC]ite\w*")  # or a class's own reference
MATH = re.compile(r"\w*(?:equation|eqn|math)")
PICTURE_FILE = re.compile(r"\S+\.(?:tikz|pgf|pdf|eps|svg|png|jpe?g)")
IMPORT = re.compile(r"import|input|include|subfile", re.IGNORECASE)


def _counts(*names_by_count: str) -> dict[str, int]:
    return {name: count for count, names in enumerate(names_by_count) for name in names.split()}


def _kinds(kind: BlockKind, names: str) -> dict[str, BlockKind]:
    return dict.fromkeys(names.split(), kind)


# How many arguments print nothing. Any that follow are text.
UNPRINTED_ARGUMENTS = _counts(
    "maketitle today toprule bottomrule hline noindent centering hyperref linebreak pagebreak "
    "footnotemark printbibliography xspace addlinespace",
    "documentclass usepackage RequirePackage includegraphics includeonly includepdf vspace hspace "
    "bibliography bibliographystyle addbibresource pagestyle thispagestyle pagenumbering color "
    "textcolor colorbox href hyperlink hypertarget cline cmidrule nocite hypersetup lstset "
    "tikzset graphicspath geometry newcounter stepcounter refstepcounter theoremstyle phantom "
    "hphantom vphantom parbox scalebox raisebox rotatebox selectlanguage foreignlanguage "
    "markright sectionmark chaptermark hyphenation rowcolor cellcolor captionsetup mintinline "
    "newlength glossary enlargethispage sisetup setlist usetikzlibrary linespread setstretch "
    "arrayrulecolor urlstyle noalign addvspace pagecolor",
    "setlength addtolength addtocounter resizebox rule markboth fontsize addtocontents fcolorbox",
    "addcontentsline definecolor specialrule rowcolors",
)
# These change only how the text looks, or where it stands.
STYLES = names(
    "emph textbf textit texttt textsc textsf textrm textsl textup textmd textnormal text mathrm "
    "mathit mathbf underline uline uwave ul hl mbox hbox vbox fbox centerline em bf it tt sc sf "
    "rm sl bfseries itshape ttfamily scshape sffamily rmfamily slshape upshape mdseries "
    "normalfont selectfont boldmath tiny scriptsize footnotesize small normalsize large Large "
    "LARGE huge Huge raggedright raggedleft raggedbottom flushbottom sloppy fussy indent newpage "
    "clearpage cleardoublepage smallskip medskip bigskip smallbreak medbreak bigbreak vfill hfil "
    "hrule null break nobreak nopagebreak nolinebreak allowbreak onecolumn twocolumn "
    "singlespacing doublespacing onehalfspacing tableofcontents listoffigures listoftables "
    "printindex makeindex printglossaries phantomsection FloatBarrier protect relax leavevmode "
    "unskip ignorespaces strut begingroup endgroup bgroup egroup global long makeatletter "
    "makeatother else fi qed qedhere newblock arraybackslash tightlist frenchspacing linenumbers "
    "pause alert added makecell thead shortstack MakeUppercase MakeLowercase uppercase lowercase "
    "textwidth linewidth columnwidth baselineskip endlastfoot dotfill hrulefill "
)
LENGTHS = re.compile(
    r"[vh]skip|kern|par(?:indent|skip)|(?:item|tabcol|top)sep|looseness|\w*penalty"
)
DIMENSION = re.compile(r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|cm|mm|in|bp|pc)?")
TABULARS = ("tabular", "tabularx", "tabulary", "longtable", "supertabular", "tblr", "NiceTabular")
FLOATS = {
    **dict.fromkeys(("figure", "wrapfigure", "sidewaysfigure", "marginfigure"), "figure"),
    **dict.fromkeys(("table", "wraptable", "sidewaystable", "longtable"), "table"),
    "algorithm": "algorithm",
    "listing": "listing",
    "subfigure": "",
    "subtable": "",
}
# The environment in which the rows of a display can stand inside any formula.
LAYOUTS = {
    **dict.fromkeys(("align", "eqnarray"), "aligned"),
    **dict.fromkeys(("gather", "multline"), "gathered"),
    "tikzcd": "tikzcd",
}
ENVIRONMENT_ARGUMENTS = _counts(
    "",
    "tabular longtable supertabular tblr NiceTabular subtable minipage multicols "
    "thebibliography subfigure otherlanguage column spacing",
    "tabularx tabulary tabular* wrapfigure wraptable list adjustwidth",
)
_SHORT_NAMES = {
    "Theorem": "thm",
    "Lemma": "lem",
    "Corollary": "cor",
    "Proposition": "prop",
    "Definition": "defn dfn",
    "Example": "eg",
    "Ex.": "ex",  # an example in some books, and an exercise in others
    "Problem": "prob",
    "Remark": "rem rmk",
    **dict.fromkeys(["Proof", "Exercise", "Claim", "Conjecture", "Axiom", "Fact", "Solution"], ""),
}
THEOREM_TITLES = {
    name: title for title, short in _SHORT_NAMES.items() for name in (title.lower(), *short.split())
}
ENVIRONMENT_KINDS = {
    **_kinds("list", "itemize enumerate description list compactitem compactenum thebibliography"),
    **_kinds("table", " ".join([*TABULARS, "tabbing"])),
    **_kinds("quote", "quote quotation verse displayquote"),
    **_kinds("code", "algorithm algorithmic"),
    **_kinds("paragraph", "figure wrapfigure"),
    **_kinds("theorem", " ".join(THEOREM_TITLES)),
}
FORMULA = re.compile(
    r"\w*(?:equation|align|alignat|gather|multline|eqnarray)|displaymath|math|dmath|tikzcd"
)
DRAWINGS = ("tikzpicture", "picture", "pspicture")

ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
_SYMBOLS = {
    **{sign: sign for sign in "%&#$_{}"},
    **dict.fromkeys([*" ,;:", "quad", "qquad", "hfill", "enspace"], " "),
    **dict.fromkeys("-/!@", ""),
    **{logo: logo for logo in ("TeX", "LaTeX", "BibTeX")},
    **dict.fromkeys(["space", "nobreakspace", "thinspace", "enskip"], " "),
    **dict(zip(["degree", "celsius", "micro", "ohm"], ["°", "°C", "µ", "Ω"], strict=True)),
    **dict(zip(["perthousand", "permil", "textminus", "checkmark"], "‰‰−✓", strict=True)),
    **dict(zip(["textless", "textgreater", "textunderscore", "textbar"], "<>_|", strict=True)),
    **dict(zip(["copyright", "euro", "pounds", "S", "P", "slash"], "©€£§¶/", strict=True)),
    **dict(zip(["lq", "rq", "glqq", "grqq", "textcelsius"], [*"‘’„“", "°C"], strict=True)),
    "and": ", ",
    "And": ", ",
    "AND": ", ",
    "newline": "\n",
    "textbackslash": "\\",
}
DINGBATS = {"51": "✓", "52": "✔", "53": "✕", "54": "✖", "55": "✗", "56": "✘"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))


def with_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


def symbol(name: str) -> str | None:
    """The character that a command such as \\dots or \\ss prints."""
    named = _named_symbols()
    plain = re.sub("^(?:text|up|Up)", "", name)  # as in \textalpha and \upmu
    return _SYMBOLS.get(name, named.get(name, named.get(plain) if plain[1:] else None))


@cache
def _named_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    return {
        spec.macroname: spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1
    }
