import pytest

from textseam.io.documents import parse_text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\emph{a} \texttt{b} \odd{c}{d}", "a b c d"),
        (r"\href{http://x/a%20b}{site} \url{http://x/a%20b}", "site http://x/a%20b"),
        ("50\\% a% note\n  b", "50% ab"),
        (r"na\"ive \c{c} Stra\ss e \dots{} ``x''---y", "naïve ç Straße … “x”—y"),
        (r"\verb|\a%{| $a \text{ if $b$}$$c$", r"\a%{ $a \text{ if $b$}$$c$"),
        (r"See~\ref{a} \cite[p.~3]{b}\index{c}\footnote{Or not.}", "See [a] [b, p. 3] (Or not.)"),
        (r"\newcommand{\hi}[2][Hi]{#1, #2!}\hi{Ann} \hi[Bye]{Bo}", "Hi, Ann! Bye, Bo!"),
        (r"\def\a{x\a}\a y", "x y"),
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
        ("paragraph", "So\n\\begin{equation} a = b \\end{equation}\nholds."),
        ("theorem", "Rule (Flow). One.\n1. x\n2. y"),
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
    assert read("book/main.tex", f"Text. {command}").text == "Text."
    assert len(notices) == 1
    assert reason in notices[0]


def test_a_string_opens_no_file(write):
    write("a.tex", "Inner.")
    assert parse_text(r"\input{a}", "latex", id="main.tex").text == ""


def test_runaway_macros_are_stopped(read, notices):
    names = "ABCDEFGHIJ"
    source = "".join(rf"\def\m{a}{{{(chr(92) + 'm' + chr(ord(a) + 1)) * 10}}}" for a in names)
    assert read("a.tex", source + r"\mA").text == source + r"\mA"
    assert "expand past the limit" in notices[0]
