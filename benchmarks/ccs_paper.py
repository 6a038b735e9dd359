"""Rerun the experiments of Deepak et al. (2012), and write docs/benchmarks/ccs-paper.md."""

import ccs_noise
import ccs_readings
import ccs_usability
import harness
import numpy as np
import plots
from harness import LEVEL, score, split_cuts, split_run, table, with_cuts

import textseam

METHODS = "texttiling", "cba", "aps", "ccs-l", "ccs", "auto"
PLOTTED = "aps", "ccs", "auto"
TRIVIAL = "After sentence 1"
PUBLISHED = {
    "windowdiff": {"texttiling": 0.355, "cba": 0.406, "aps": 0.237, "ccs-l": 0.170, "ccs": 0.063},
    "diff": {"aps": "0.87", "ccs": "0.19"},
}

METHOD = f"""
Sentences are given, and all methods run at their defaults. `auto` was developed with these corpora
in view. Lower is better unless a table says otherwise. The window is half the mean true part, and
at least 2 (see [Evaluation](../evaluation.md)). A published mean is over the paper's eight
corpora, not ours.

\\* differs from `ccs` at p < {LEVEL}, by a two-sided paired randomization test, uncorrected.
"""


def compared(rows):
    """Per system: its figures, with p-values against `ccs`."""
    cuts = {method: split_cuts(rows, method) for method in dict.fromkeys(["ccs", *METHODS])}
    cuts[TRIVIAL] = [[1]] * len(rows)
    systems = {name: with_cuts(rows, own) for name, own in cuts.items()}
    return {result["name"]: result for result in textseam.compare(rows, systems)}


def figure_table(results, figure, systems):
    def cell(result):
        return f"{result[figure]:.3f}" + "\\*" * (result["p_values"].get(figure, 1) < LEVEL)

    lines = [[name, *(cell(own[system]) for system in systems)] for name, own in results.items()]
    means = [np.mean([own[system][figure] for own in results.values()]) for system in systems]
    lines.append(["**Mean**", *means])
    if published := PUBLISHED.get(figure):
        lines.append(["Published mean", *(published.get(system, "") for system in systems)])
    return table(["Corpus", *(f"`{s}`" if s in METHODS else s for s in systems)], lines)


def figure_bars(results, figure, measure):
    series = {system: [own[system][figure] for own in results.values()] for system in PLOTTED}
    return plots.bars(f"ccs-{figure}", list(results), series, measure)


def quality(corpora):
    results = {name: compared(rows) for name, rows in corpora.items()}
    return [
        "## Table 4: WindowDiff",
        figure_table(results, "windowdiff", [*METHODS, TRIVIAL]),
        "The share of exact cuts, which the paper does not give; higher is better:",
        figure_table(results, "exact", [*METHODS, TRIVIAL]),
        "## Figure 1: Pk",
        "With one cut on each side, Pk equals WindowDiff, so its figures are those of Table 4.",
        figure_bars(results, "pk", "Pk"),
        "## Figure 2: Diff",
        figure_bars(results, "diff", "Sentences off"),
        figure_table(results, "diff", PLOTTED),
    ]


def starts(corpora):
    runs = {
        "ccs": ("ccs", {}),
        "ccs, random start": ("ccs", {"start": "random"}),
        "auto": ("auto", {}),
    }
    series = {
        label: [
            score(rows, split_cuts(rows, method, **options))["windowdiff"]
            for rows in corpora.values()
        ]
        for label, (method, options) in runs.items()
    }
    lines = [*zip(corpora, *series.values(), strict=True)]
    return [
        "## Figure 3: the start",
        plots.bars("ccs-start", list(corpora), series, "WindowDiff"),
        table(["WindowDiff", *series], [*lines, ["**Mean**", *map(np.mean, series.values())]]),
    ]


def convergence(corpora):
    """The first objective is that of the starting models, so it stands at iteration 0."""
    objectives = {name: np.array(split_run(rows, "ccs")[1]) for name, rows in corpora.items()}
    gains = {name: (own - own[0]) / (own[-1] - own[0]) for name, own in objectives.items()}
    steps = range(max(map(len, gains.values())))
    falls = sum((np.diff(own) < 0).sum() for own in gains.values())
    third = [own[:4][-1] for own in gains.values()]
    return [
        "## Figure 4: convergence",
        plots.lines("ccs-convergence", steps, gains, "Iteration", "Share of the objective's gain"),
        f"Three iterations bring {min(third):.0%} to {max(third):.0%} of the gain."
        f" Iterations in which the objective falls: {falls}.\n`auto` has no such objective.",
    ]


def main():
    corpora = harness.read_corpora(harness.parse_arguments(__doc__).data / "reports")
    sections = (
        quality,
        ccs_usability.section,
        starts,
        convergence,
        ccs_noise.section,
        ccs_readings.section,
    )
    blocks = [block for section in sections for block in section(corpora)]
    harness.write_page("ccs-paper", "The CCS paper's experiments", "ccs_paper.py", METHOD, *blocks)


if __name__ == "__main__":
    main()
