"""Small SVG plots for the benchmark pages. Each function returns the Markdown that shows it."""

import matplotlib as mpl
import numpy as np
from harness import PAGES
from matplotlib.figure import Figure

# Text stays text, and the same figures give the same file.
mpl.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "textseam", "font.size": 9})
mpl.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})

_COLOURS = {"auto": "#000000", "ccs": "#d55e00", "ccs-l": "#e69f00", "aps": "#0072b2"}


def bars(name, groups, series, measure):
    """`series` has a value for each group, by label."""
    axes = Figure(figsize=(7.5, 2.8), layout="constrained").subplots()
    width = 0.8 / len(series)
    for index, (label, values) in enumerate(series.items()):
        places = np.arange(len(groups)) - 0.4 + (index + 0.5) * width
        axes.bar(places, values, width, label=label, color=_COLOURS.get(label, "#999999"))
    axes.set_xticks(range(len(groups)), groups, rotation=25, ha="right")
    return _save(axes, name, measure)


def lines(name, steps, series, step_name, measure):
    """`series` has a value for each of the first steps, by label."""
    axes = Figure(figsize=(6, 2.8), layout="constrained").subplots()
    for label, values in series.items():
        axes.plot(steps[: len(values)], values, ".-", label=label, color=_COLOURS.get(label))
    axes.set(xlabel=step_name, xticks=steps[:: 1 + len(steps) // 12])
    axes.set_ylim(bottom=0)
    return _save(axes, name, measure)


def _save(axes, name, measure):
    axes.set_ylabel(measure)
    axes.figure.legend(loc="outside right upper", frameon=False)
    axes.figure.savefig(PAGES / f"{name}.svg", metadata={"Date": None, "Creator": None})
    return f"![{measure}]({name}.svg)"
