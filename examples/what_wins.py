"""What predicts winning in classic? Prints each predictor's strength, and draws the win shares behind it.

    python3 examples/what_wins.py [PLOT.png [GAMES]]
"""

import sys

import lifesim
import matplotlib.pyplot as plt
import pandas as pd

PREDICTORS = {
    "first.salary": "First salary card",
    "last.salary": "Last salary card",
    "first.career": "First career",
    "halfway.rank": "Rank half way",
    "route": "Route",
    "seat": "Seat",
}
BATCHES = 20
T_95 = 2.093  # Student's t for 20 batches


def with_margin(whole: pd.Series, by_batch: pd.DataFrame) -> pd.DataFrame:
    """Players in one game are not independent, so the 95% interval comes from how batches of whole games differ."""
    return pd.DataFrame({"value": whole, "margin": T_95 * by_batch.sem()})


def win_shares(rows: pd.DataFrame, predictor: str) -> pd.DataFrame:
    by_batch = rows.groupby(["batch", predictor], observed=True).win_share.mean().unstack()
    return with_margin(rows.groupby(predictor, observed=True).win_share.mean(), by_batch).sort_values("value")


def variance_explained(rows: pd.DataFrame) -> pd.Series:
    means = {name: rows.groupby(name, observed=True).win_share.transform("mean") for name in PREDICTORS}
    return pd.DataFrame(means).var() / rows.win_share.var()


def draw(rows: pd.DataFrame, predictors: list[str], path: str) -> None:
    figure, panels = plt.subplots(2, 3, figsize=(11, 6), sharex=True, layout="constrained")
    for panel, predictor in zip(panels.flat, predictors):
        shares = 100 * win_shares(rows, predictor)
        labels = [str(label).removesuffix(".0") for label in shares.index]
        panel.barh(labels, shares.value, xerr=shares.margin, height=len(shares) / 14, color="#4c78a8")
        panel.axvline(25, color="black", linestyle=":")
        panel.set_title(PREDICTORS[predictor])
        panel.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"What predicts winning in classic: {rows.game.nunique():,} games of four players")
    figure.supxlabel("Win share in %, with its 95% interval. The dotted line is a fair share.", fontsize="medium")
    figure.savefig(path)


def main(path: str = "what-wins.png", games: str = "200k") -> None:
    rows = lifesim.games(edition="classic", lineup=["college", "career"] * 2, games=games, columns=list(PREDICTORS))
    rows["batch"] = rows.game * BATCHES // (rows.game.max() + 1)
    strengths = with_margin(variance_explained(rows), rows.groupby("batch").apply(variance_explained))
    strengths = strengths.sort_values("value", ascending=False)
    print("How much of the variance in winning each explains alone:")
    for predictor, value, margin in strengths.itertuples():
        print(f"{PREDICTORS[predictor]:18} {value:7.2%} ±{100 * margin:.2f}")
    draw(rows, list(strengths.index), path)


if __name__ == "__main__":
    main(*sys.argv[1:])
