"""What the common commands and environments mean. Names have no backslash or star."""

import re
from functools import cache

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
REFERENCE = re.compile(r"(?!href|hyperref)\w*ref|\w*[cC]ite\w*")
IMPORT = re.compile(r"import|input|include|subfile", re.IGNORECASE)


def _counts(*names_by_count: str) -> dict[str, int]:
    return {name: count for count, names in enumerate(names_by_count) for name in names.split()}


def _kinds(kind: BlockKind, names: str) -> dict[str, BlockKind]:
    return dict.fromkeys(names.split(), kind)


# How many arguments print nothing. Any that follow are text.
UNPRINTED_ARGUMENTS = _counts(
    "maketitle today toprule midrule bottomrule hline noindent centering hyperref caption "
    "linebreak pagebreak footnotemark printbibliography xspace",
    "documentclass usepackage RequirePackage includegraphics includeonly includepdf vspace hspace "
    "bibliography bibliographystyle addbibresource pagestyle thispagestyle pagenumbering color "
    "textcolor colorbox href hyperlink hypertarget cline cmidrule nocite hypersetup lstset "
    "tikzset graphicspath geometry newcounter stepcounter refstepcounter theoremstyle phantom "
    "hphantom vphantom parbox scalebox raisebox rotatebox selectlanguage foreignlanguage "
    "markright sectionmark chaptermark hyphenation rowcolor cellcolor captionsetup mintinline "
    "newlength newif glossary enlargethispage",
    "setlength addtolength setcounter addtocounter numberwithin multicolumn multirow resizebox "
    "rule markboth fontsize DeclareMathOperator addtocontents",
    "addcontentsline definecolor newenvironment renewenvironment NewDocumentCommand",
)
ENVIRONMENT_ARGUMENTS = _counts(
    "",
    "tabular longtable minipage multicols thebibliography subfigure otherlanguage column spacing",
    "tabularx tabulary tabular* wrapfigure wraptable list adjustwidth",
)
_SHORT_NAMES = {
    "Theorem": "thm",
    "Lemma": "lem",
    "Corollary": "cor",
    "Proposition": "prop",
    "Definition": "defn dfn",
    "Example": "ex eg",
    "Problem": "prob",
    "Remark": "rem rmk",
    **dict.fromkeys(["Proof", "Exercise", "Claim", "Conjecture", "Axiom", "Fact", "Solution"], ""),
}
THEOREM_TITLES = {
    name: title for title, short in _SHORT_NAMES.items() for name in (title.lower(), *short.split())
}
ENVIRONMENT_KINDS = {
    **_kinds("list", "itemize enumerate description list compactitem compactenum thebibliography"),
    **_kinds("table", "table tabular tabularx tabulary longtable tabbing wraptable"),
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
    "and": ", ",
    "newline": "\n",
    "textbackslash": "\\",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))


def with_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


def symbol(name: str) -> str | None:
    """The character that a command such as \\dots or \\ss prints."""
    return _SYMBOLS.get(name, _named_symbols().get(name))


@cache
def _named_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    return {
        spec.macroname: spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1
    }
