"""Whether some reading of what the CCS paper leaves open reaches its figures on its own data."""

from statistics import fmean

from harness import as_code, grid, score, split_cuts, table

PUBLISHED = {"fire_health": 0.030, "fire_railways": 0.015}
STARTS = {"aps": {"start": "aps"}, "random": {"start": "random"}, "even": {"start_doubt": 1}}
SMOOTHINGS = {
    "add 1": {},
    "add 100": {"pseudo_count": 100},
    "add 0.01": {"pseudo_count": 0.01},
    "none": {"pseudo_count": 1e-9, "start_doubt": 0},
}
TRAININGS = {"1 step": {}, "5 steps, anew": {"model1_iterations": 5, "model1_restart": True}}
READINGS = grid(smoothing=SMOOTHINGS, stop_words=["kept", "dropped"], training=TRAININGS)

METHOD = """
## Readings of the paper

WindowDiff of `ccs` on our two corpora from the paper's domains, from three starts; "even" weighs
all cuts alike. The first cell is our default. No smoothing means a pseudo-count of 10⁻⁹ and no
doubt about the start. Model 1 goes on from its last table, or is trained anew from a uniform one.
"""

BEST = """
The best reading, by its mean on these two corpora, is
{options}.
The paper's window may have been a single gap, so that is scored too. The last column is the share
of the other corpora's reports that are cut after sentence 1.
"""


def options_for(start, smoothing, stop_words, training):
    words = {"keep_stop_words": stop_words == "kept"}
    return SMOOTHINGS[smoothing] | TRAININGS[training] | STARTS[start] | words


def error(rows, options):
    return score(rows, split_cuts(rows, "ccs", **options))["windowdiff"]


def readings_table(corpora):
    columns = [(name, start) for name in PUBLISHED for start in STARTS]
    lines = [
        [*own.values(), *(error(corpora[name], options_for(s, **own)) for name, s in columns)]
        for own in READINGS
    ]
    header = ["Smoothing", "Stop words", "Model 1", *map(", ".join, columns)]
    return table(header, lines, text_column=3)


def best_reading(corpora):
    tried = [options_for(start, **own) for own in READINGS for start in STARTS]
    return min(tried, key=lambda options: sum(error(corpora[name], options) for name in PUBLISHED))


def yardstick(corpora, cut):
    """WindowDiff on the paper's corpora in both windows, and how the cuts fare on the others."""
    cuts = {name: cut(rows) for name, rows in corpora.items()}
    others = [name for name in corpora if name not in PUBLISHED]
    return [
        *(
            score(corpora[name], cuts[name], window=window)["windowdiff"]
            for name in PUBLISHED
            for window in (None, 1)
        ),
        fmean(score(corpora[name], cuts[name])["windowdiff"] for name in others),
        f"{fmean(own == [1] for name in others for own in cuts[name]):.0%}",
    ]


def yardstick_table(corpora, best):
    systems = {
        "`ccs`": lambda rows: split_cuts(rows, "ccs"),
        "`ccs`, best reading": lambda rows: split_cuts(rows, "ccs", **best),
        "After sentence 1": lambda rows: [[1]] * len(rows),
        "`auto`": lambda rows: split_cuts(rows, "auto"),
        "True cuts": lambda rows: [row["boundaries"] for row in rows],
    }
    lines = [[label, *yardstick(corpora, cut)] for label, cut in systems.items()]
    published = ["Published", *(value for value in PUBLISHED.values() for _ in range(2)), "", ""]
    columns = [name + window for name in PUBLISHED for window in ("", ", window 1")]
    return table(["WindowDiff", *columns, "Other corpora", "Cut first"], [*lines, published])


def section(corpora):
    best = best_reading(corpora)
    return [
        METHOD,
        readings_table(corpora),
        BEST.format(options=as_code(best)),
        yardstick_table(corpora, best),
    ]
