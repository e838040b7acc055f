"""The definitions in dense NumPy, sharing nothing with the product. Fit for small shops only."""

import hashlib
from collections import defaultdict

import numpy as np
import pandas as pd

KS = (1, 3, 5, 10, 20)


def rounded(value):
    return float(f"{value:.9e}")


def star(metric, left, right, tau):
    """A matrix product under a metric, with NaN where there is no entry."""
    x, n = left @ right, left.shape[1]
    a, b = (left**2).sum(1)[:, None], (right**2).sum(0)[None, :]
    with np.errstate(all="ignore"):
        if metric == "pearson":
            spread = np.outer(left.std(1), right.std(0)) if n else np.nan
            value = (x / n - np.outer(left.sum(1), right.sum(0)) / n**2) / spread
            value[~(np.nan_to_num(value, posinf=0) > 1e-12)] = np.nan
        else:
            value = {
                "ip": x,
                "binip": np.where(x.round(10) > tau, 1.0, np.nan),
                "logip": np.log(np.where(x.round(12) == 1, 1, x)),
                "cos": x / np.sqrt(a * b),
                "jaccard": x / (a + b - x),
            }[metric]
    return np.where(x > 0, value, np.nan)


def attributes_by_user(shop, source, directed=False):
    held = defaultdict(set)
    if source == "demographics":
        for row in shop["demographics"].to_dict("records"):
            user, age = row.pop("user_id"), row.pop("age", None)
            if pd.notna(age) and 0 <= age <= 120:
                held[user].add(("age", min(age // 10, 9)))
            held[user] |= {(name, value.strip().casefold()) for name, value in row.items() if pd.notna(value)}
        return held
    table = shop["interactions" if source == "items" else source]
    for user, other in table.iloc[:, :2].itertuples(index=False):
        held[user].add(other)
        if source == "friends" and not directed:
            held[other].add(user)
    return held


class Reference:
    """One model, trained on all of a shop's interactions."""

    def __init__(self, shop, spec):
        head, *settings = spec.split(",")
        self.options = dict(setting.split("=") for setting in settings)
        sources, _, self.method = head.rpartition(":")
        self.sources = sources.replace("all", "likes+friends+demographics").split("+") if sources else []
        self.owned = attributes_by_user(shop, "items")
        self.users, self.items = sorted(self.owned), sorted(set(shop["interactions"].item_id))
        self.bought = np.array(
            [[item in self.owned[user] for item in self.items] for user in self.users], float
        )
        self.held = {
            source: attributes_by_user(shop, source, "directed" in self.options) for source in self.sources
        }
        self.attributes = [(source, name) for source in self.sources for name in self._kept(source)]
        self.trained = np.array([self.row(user) for user in self.users])

    def _has(self, user, source):
        return self.held[source][user] | ({user} if source == "friends" else set())

    def _kept(self, source):
        counts = pd.Series([name for user in self.users for name in self._has(user, source)]).value_counts()
        low, high = (5, 5000) if source == "likes" else (1, np.inf)
        if source == "likes" or "likes" not in self.sources:
            low, high = self.number("min_users", low), self.number("max_users", high)
        return [name for name, count in counts.items() if low <= count <= high]

    def number(self, name, default):
        return float(self.options.get(name, default))

    def row(self, user):
        has = {source: self._has(user, source) for source in self.sources}
        return np.array([name in has[source] for source, name in self.attributes], float)

    def similarity(self):
        mm1 = self.method.split("-")[0] if "-" in self.method else "cos"
        return np.nan_to_num(star(mm1, self.trained.T, self.bought, self.number("tau", 2)))

    def scores(self, user):
        """Each item's score, or NaN, and whether it is personal."""
        if self.method == "popular":
            return self.bought.sum(0), np.zeros(len(self.items), bool)
        if self.method == "neighbours":
            return self._neighbours(user)
        (mm1, mm2), tau, row = self.method.split("-"), self.number("tau", 2), self.row(user)[None, :]
        if self.options.get("order") == "users":
            scores = star(mm2, np.nan_to_num(star(mm1, row, self.trained.T, tau)), self.bought, tau)[0]
        else:
            scores = star(mm2, row, self.similarity(), tau)[0]
        return scores, ~np.isnan(scores)

    def _neighbours(self, user):
        everybody, share = len(self.users), self.bought.mean(0)
        evidence, total, row = np.zeros(len(self.items)), 0, self.row(user)
        for source in self.sources:
            columns = [place for place, (name, _) in enumerate(self.attributes) if name == source]
            trained, own = self.trained[:, columns], row[columns]
            if source == "demographics":
                sizes = trained.sum(0)[:, None]
                excess = (trained.T @ self.bought - sizes * share).round(10).clip(0)
                evidence += own @ (excess / (sizes + self.number("group_shrink", 100)))
                continue
            weights = np.sqrt(np.log(everybody / trained.sum(0)))
            alike = np.nan_to_num(star("cos", (own * weights)[None, :], (trained * weights).T, 0)[0])
            alike[[other == user for other in self.users]] = 0
            even = np.array([rounded(value) for value in alike])
            alike[even < np.sort(even)[::-1][: int(self.number("size", 400))][-1]] = 0
            if kept := np.count_nonzero(alike):
                votes = alike ** self.number("power", 1) * kept / (kept + self.number("shrink", 50))
                evidence, total = evidence + votes @ self.bought, total + votes.sum()
        prior = self.number("prior", 1)
        return (evidence + prior * share) / (total + prior), evidence > 0

    def ranked(self, user, k=10, backfill=True, allowed=lambda item: True):
        """[(item, score, origin), ...] without the items that the user has."""
        scores, personal = self.scores(user)
        rows = [
            (np.isnan(score), -rounded(np.nan_to_num(score)), -count, item.encode(), item, is_personal)
            for item, score, count, is_personal in zip(
                self.items, scores, self.bought.sum(0), personal, strict=True
            )
            if allowed(item) and item not in self.owned.get(user, ()) and (backfill or not np.isnan(score))
        ]
        return [(row[4], -row[1], "model" if row[5] else "popular") for row in sorted(rows)[:k]]


def folds(shop, split, count, start=None, min_likes=0):
    """For each fold: its number, the shop as it may be seen, and each target's relevant items."""
    bought, likes = shop["interactions"], shop["likes"]
    first = bought.groupby("user_id").occurred_at.min()
    for number in range(count):
        if split == "users":
            held_out = bought.user_id.map(
                lambda user: int(hashlib.md5(f"0:{user}".encode()).hexdigest()[:8], 16)
            )
            training, tested, visible = (
                bought[held_out % count != number],
                bought[held_out % count == number],
                likes,
            )
        else:
            cutoff = pd.Timestamp(start) + pd.DateOffset(months=number)
            earliest = bought.groupby(["user_id", "item_id"], as_index=False).occurred_at.min()
            training = earliest[earliest.occurred_at < cutoff]
            month = earliest[earliest.occurred_at.between(cutoff, cutoff + pd.DateOffset(months=1), "left")]
            is_first, is_trained = (
                month.occurred_at == month.user_id.map(first),
                month.user_id.isin(training.user_id),
            )
            tested = month[is_first if split == "monthly" else is_trained]
            too_late = np.where(
                likes.user_id.isin(training.user_id),
                likes.liked_at >= cutoff,
                likes.liked_at > likes.user_id.map(first),
            )
            visible = likes[~too_late]
        like_counts = visible.groupby("user_id").page_id.nunique()
        relevant = {
            user: set(rows.item_id)
            for user, rows in tested.groupby("user_id")
            if like_counts.get(user, 0) >= min_likes
        }
        if len(training) and relevant:
            yield number, shop | {"interactions": training, "likes": visible}, relevant


def metrics(lists, relevant):
    """The means over the targets, from {user: [item, ...]}."""
    rows = []
    for user, wanted in relevant.items():
        hits = np.array([item in wanted for item in lists.get(user, [])][:100], bool)
        row = {"map@100": (hits * hits.cumsum() / np.arange(1, len(hits) + 1)).sum() / len(wanted)}
        for k in KS:
            row |= {f"precision@{k}": hits[:k].sum() / k, f"recall@{k}": hits[:k].sum() / len(wanted)}
        rows.append(row)
    return {"users": len(rows), **pd.DataFrame(rows).mean().to_dict()}
