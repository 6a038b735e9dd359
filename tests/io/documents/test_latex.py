import pytest

from textseam.io.documents import parse_text, read_documents


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\emph{a} \texttt{b} \odd{c}{d}", "a b c d"),
        (r"\href{http://x/a%20b}{site} \url{http://x/a%20b}", "site http://x/a%20b"),
        ("50\\% a% note\n  b", "50% ab"),
        (r"na\"ive \c{c} Stra\ss e \dots{} ``x''---y", "naïve ç Straße … “x”—y"),
        (r"\verb|\a%{| $a \text{ if $b$}$$c$", r"\a%{ \(a \text{ if $b$}\)\(c\)"),
        (r"See~\ref{a} \cite[p.~3]{b}\index{c}\footnote{Or not.}", "See [a] [b, p. 3] (Or not.)"),
        (r"\newcommand{\hi}[2][Hi]{#1, #2!}\hi{Ann} \hi[Bye]{Bo}", "Hi, Ann! Bye, Bo!"),
        (r"\def\a{x\a}\a y", r"x[unreadable: \a] y"),
        (r"\iffalse no \else yes \fi \Coq{} works", "yes Coq works"),
        (r"\iffalse open {brace \textbf{kept", "open brace kept"),
        (r"\textcolor{red}{a}\includegraphics[width=2cm]{b}\vspace*{1em}", "a"),
    ],
)
def test_printed_text(source, text):
    assert parse_text(source, "latex").text == text


def test_blocks(blocks):
    source = r"""\documentclass{book} \odd{setting} \title{Pumps} \newtheorem{law}{Rule}
    \def\ee{\end{equation}}
    \begin{document} \maketitle
    So \begin{equation} a = b \label{e} \ee holds.
    \begin{law}[Flow] One.

    \begin{enumerate} \item x \item y \end{enumerate} \end{law}
    \begin{tabular}{ll} a & b \\ \hline c & d \end{tabular}
    \begin{verbatim}{%}\end{verbatim}
    \end{document} Not printed."""
    assert blocks(source, "latex") == [
        ("heading", "Pumps"),
        ("paragraph", "So\n\\[a = b\\] (1)\nholds."),
        ("theorem", "Rule 1 (Flow). One.\n1. x\n2. y"),
        ("table", "a | b\nc | d"),
        ("code", "{%}"),
    ]


def test_headings(headings):
    source = r"\chapter[A]{All \emph{of} it}\label{a} $ \begin{proof}" + "\n\n"
    source += r"\begin{proof} \section*{B} Text \label{eq} \mysubsection{C\label{c}}"
    assert headings(parse_text(source, "latex")) == [
        (1, "All of it", "a"),
        (2, "B", ""),
        (3, "C", "c"),
    ]


def test_imports_keep_their_place(read, write, notices):
    write("book/parts/a.tex", "% note\nInner.\n\n\\input parts/b\n")
    write("book/parts/b.tex", "\\documentclass{x}\\begin{document}Last.\\end{document}")
    document = read("book/main.tex", "First.\\include{parts/a}\n\nAfter.")
    assert document.text == "First.\n\nInner.\n\nLast.\n\nAfter."
    assert document.blocks[1].source == {"file": "book/parts/a.tex", "line": 2}
    assert notices == []


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (r"\input{../outside}", "outside the document's folder"),
        (r"\input{link}", "outside the document's folder"),
        (r"\input{loop}", "imports itself"),
        (r"\input{absent}", "no such file"),
        (r"\myimport{loop}", "looks like an import"),
    ],
)
def test_imports_that_are_not_followed(read, write, notices, tmp_path, command, reason):
    write("outside.tex", "Outside.")
    write("book/loop.tex", r"\input{main}")
    (tmp_path / "book/link.tex").symlink_to(tmp_path / "outside.tex")
    mark = "" if "itself" in reason else f" [unreadable: import of {command.split('{')[1][:-1]}]"
    assert read("book/main.tex", f"Text. {command}").text == f"Text.{mark}"
    assert len(notices) == 1
    assert reason in notices[0]


def test_a_string_opens_no_file(write):
    write("a.tex", "Inner.")
    assert parse_text(r"\input{a}", "latex", id="main.tex").text == "[unreadable: import of a]"


def test_runaway_macros_are_stopped(read, notices):
    names = "ABCDEFGHIJ"
    source = "".join(rf"\def\m{a}{{{(chr(92) + 'm' + chr(ord(a) + 1)) * 10}}}" for a in names)
    assert read("a.tex", source + r"\mA").text == source + r"\mA"
    assert "expand past the limit" in notices[0]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"10\textsuperscript{6} CO\textsubscript2 k\textsubscript{eff}", "10⁶ CO₂ k_(eff)"),
        (
            r"10$^{-3}$, 5 $\mu$g, 4$^\circ$C, 4\textdegree C, 2\celsius",
            "10⁻³, 5 µg, 4°C, 4°C, 2°C",
        ),
        (
            r"\sout{ten \emph{mg}} \replaced{two}{one} 1\nicefrac{1}{2}",
            "~~ten mg~~ ~~one~~ two 1¹⁄₂",
        ),
        ("\\sout{One.\n\nTwo.} Three.", "~~One.~~\n\n~~Two.~~ Three."),
        (r"\SI{8}{\micro\gram} at \qty[mode=text]{21}{\degreeCelsius}", "8 µg at 21 °C"),
        (r"\SIrange{1}{3}{\milli\litre}, \qtylist{1;2}{\uL}", "1 mL to 3 mL, 1 µL and 2 µL"),
        (r"\si{\kilo\gram\per\cubic\metre} \unit{m/s^2} \unit[5]{mg}", "kg m⁻³ m/s² 5 mg"),
        (r"\num{-2.5e-4} \qty{3+-1}{\kelvin} \ang{1;30;}", "−2.5 × 10⁻⁴ (3 ± 1) K 1°30′"),
        (r"\DeclareSIUnit\rpm{rpm}\SI{9}{\rpm} \SI{2}{\ell\rod}", r"9 rpm 2 ℓ [unreadable: \rod]"),
        (r"$v = \SI{3}{\m\per\s}$, $\qty(a)$", r"\(v = \text{3 m s⁻¹}\), \(\qty(a)\)"),
        (r"\ce{2H2 + O2 -> 2H2O}, \ce{SO4^2-}, \ce{^{14}C}", "2H₂ + O₂ → 2H₂O, SO₄²⁻, ¹⁴C"),
        (r"\ce{Na+ + Cl- <=> NaCl}, \ce{CuSO4.5H2O}", "Na⁺ + Cl⁻ ⇌ NaCl, CuSO₄·5H₂O"),
        (r"\newcommand{\num}{seven}\num{} \newcommand\Vref{V}$\Vref$", r"seven \(V\)"),
        (r"\def\v#1{\vec#1}\DeclareMathOperator{\tr}{tr}$\tr\v x$", r"\(\operatorname{tr}\vec x\)"),
        (r"\newcommand{\R}{\ensuremath{\mathbb R}}\R, $\R^2$", r"\(\mathbb R\), \({\mathbb R}^2\)"),
        (r"\newif\ifdraft\drafttrue\ifdraft a\else b\fi", "a"),
        (r"\newenvironment{tip}[1]{#1:}{!}\begin{tip}{Oil} now\end{tip}", "Oil: now!"),
        (r"\ourref{a} \begin{thm}\ourlabel{a}\end{thm}", "Theorem 1\n\nTheorem 1."),
        (r"\wideequation{a_i} \pic{a/b.tikz}", r"\(a_i\) [unreadable: drawing]"),
        (r"a\vskip 2em b \parindent=0pt\small c", "a b c"),
    ],
)
def test_the_meaning_is_kept(source, text):
    assert parse_text(source, "latex").text == text


def test_merged_cells(outline):
    source = r"""\begin{table}\caption{Doses}\begin{tabular}{lll}\toprule
    \multirow{2}{*}{Drug} & \multicolumn{2}{c}{Dose} \\ \cmidrule(lr){2-3}
    & am & \makecell{at\\night} \\ \midrule
    \multirow{2}*{A} & 1 & \ding{51} \\ & \multicolumn{2}{c}{3} \\
    & 4 & 5 \\ \multirow{-2}{*}{B} & 6 & 7 \end{tabular}\end{table}"""
    rows = [
        "Drug | Dose / am | Dose / at night",
        "A | 1 | ✓",
        "A | 3 | 3",
        "B | 4 | 5",
        "B | 6 | 7",
    ]
    assert outline(parse_text(source, "latex")) == [
        ("paragraph", "Table 1: Doses"),
        ("table", "\n".join(rows)),
    ]


def test_a_long_table_has_one_header():
    source = r"""\begin{longtable}{ll}\caption{Long}\\ a & b \\ \endfirsthead a & b \\ \endhead
    \multicolumn{2}{r}{Continued} \\ \endfoot 1 & 2 \end{longtable}"""
    assert parse_text(source, "latex").text == "Table 1: Long\n\na | b\n1 | 2"


def test_references(read, notices):
    source = r"""\newtheorem{law}{Rule}[section]
    \ref{s}; \cref{s,r}; \eqref{e}; \nameref{s}; \ref{i}; \autoref{f}; \ref{x}; \ref{gone}.
    \chapter{Sea}\section{Waves}\section{Tides}\begin{law}\label{r}One.\end{law}\label{s}
    \begin{align} a \\ b \nonumber \\ c \label{e} \end{align}
    \begin{enumerate}\item x \item y\label{i}\end{enumerate}
    \begin{figure}\caption{Moon}\label{f}\end{figure}\appendix\chapter{More}\label{x}"""
    text = read("a.tex", source).text
    assert text.startswith(
        "1.2; Section 1.2 “Tides” and Rule 1.2.1; (1.2); “Tides”; 2; Figure 1.1; A; [gone]."
    )
    assert r"\[\begin{aligned} a \\ b \\ c \end{aligned}\] (1.2)" in text
    (notice,) = notices
    assert "not in it: gone;" in notice


def test_macros_in_paths_and_local_packages(write, notices):
    write("book/ours.sty", r"\RequirePackage{more}Junk \def\small{x}\AtEnd{\def\tool{no}}")
    write("book/more.sty", r"\newcommand{\tool}{gauge}\let\tool@b\c\endinput\def\tool{no}")
    write("book/in/a.tex", r"A \small\tool.")
    write("book/in/b.tex", "B.")
    main = r"\usepackage{amsmath,ours}\def\dir{in}\newcommand{\get}[1]{\input{\dir/#1}}"
    write("book/main.tex", main + r"\begin{document}\get{a} \input \dir/b \end{document}")
    assert [document.text for document in read_documents(["book"])] == ["A gauge. B."]
    assert notices == []


def test_what_is_not_read_is_marked_and_reported(read, notices):
    source = r"\def\odd{\csname x\endcsname}A \odd is \kept{here}. "
    source += r"\begin{tikzpicture}\draw;\end{tikzpicture}" + "\n\n\\layout\n"
    assert read("a.tex", source).text == r"A [unreadable: \odd] is here. [unreadable: drawing]"
    assert "drawing (1)" in notices[0]
    assert r"\odd, \kept, \layout;" in notices[1]
    assert "latexml" in notices[1]
