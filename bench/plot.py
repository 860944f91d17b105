"""Draws the benchmark's scaling."""

from collections.abc import Callable
from pathlib import Path


def write_plot(path: Path, panels: list[tuple[str, str, dict[int, tuple[float, float]]]], name_of: Callable[[int], str]) -> None:
    # Only a plot needs it: python3-matplotlib.
    import matplotlib.pyplot as pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "mote", "font.family": "sans-serif"})
    figure, all_axes = pyplot.subplots(1, len(panels), figsize=(9, 3.4), sharey=True, layout="constrained")
    for axes, (title, label, times) in zip(all_axes, panels):
        for index, (stage, color) in enumerate((("Update", "#d9622b"), ("Cull, sort and pack", "#3b76af"))):
            axes.loglog(list(times), [pair[index] for pair in times.values()], "o-", color=color, label=stage)
        axes.set(title=title, xlabel=label)
        axes.set_xticks(list(times), [name_of(size) for size in times])
        axes.yaxis.set_major_locator(pyplot.LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(color="#e4e4e4")
        axes.spines[["top", "right"]].set_visible(False)
    all_axes[0].set_ylabel("ns per particle and frame")
    all_axes[0].legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
