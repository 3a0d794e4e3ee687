"""Draws estimates.csv beside exact.csv, as estimates.svg."""

import matplotlib.pyplot as plt
import pandas

figure, axes = plt.subplots(layout="constrained")
for file in ["exact.csv", "estimates.csv"]:
    table = pandas.read_csv(file)
    for capped, rows in table.groupby(table["max_face"].notna()):
        name, colour = ("proper", "C1") if capped else ("natural", "C0")
        n = rows["faces"]
        mean = rows["mean_advantage"] / n**2
        if file == "exact.csv":
            axes.plot(n, mean, ".-", color=colour, label=f"{name}, exact")
        else:
            bars = 2 * rows["mean_advantage_error"] / n**2
            label = f"{name}, estimated, ± 2 standard errors"
            axes.errorbar(n, mean, bars, fmt="o", color=colour, mfc="none", capsize=2, label=label)
axes.set(xscale="log", xlabel="faces n", ylabel="mean advantage / n²")
axes.legend()
figure.savefig("estimates.svg", metadata={"Date": None})
