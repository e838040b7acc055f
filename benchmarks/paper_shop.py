"""A synthetic shop of the size of the paper's, as Parquet files.

At scale 1 it has 30,000 users who arrive from 2011-08 to 2013-03, about 100,000 items, 14 million likes of
6 million pages and 10 million friendships. Its tastes are planted, so it measures speed and not accuracy.
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

Keys = NDArray[np.int64]

OPENING, CLOSING = np.array(["2011-08", "2013-04"], "datetime64[s]").astype(np.int64)


class Shop:
    def __init__(self, folder: Path, scale: float) -> None:
        self.folder, self.scale = folder, scale
        self.random = np.random.default_rng(0)
        self.users = np.arange(self.scaled(30_000))
        self.genres = max(20, self.scaled(200))
        self.favourites = self.random.integers(self.genres, size=(2, len(self.users)))

    def scaled(self, count: int) -> int:
        return round(count * self.scale)

    def activity(self, median: float, sigma: float, most: int) -> Keys:
        """Each user once for every row that they will have."""
        counts = self.random.lognormal(np.log(median), sigma, len(self.users))
        return np.repeat(self.users, counts.clip(1, most).astype(int))

    def choices(self, users: Keys, appeal: NDArray[np.float64], loyalty: float) -> tuple[Keys, Keys]:
        """Distinct pairs. A choice is within a favourite genre with probability `loyalty`."""
        # Genres are equal slices of the shuffled objects.
        reach = np.concatenate([[0], self.random.permutation(appeal).cumsum()])
        borders = reach[np.linspace(0, len(appeal), self.genres + 1).astype(int)]
        genre = self.favourites[self.random.integers(2, size=len(users)), users]
        is_loyal = self.random.random(len(users)) < loyalty
        spots = self.random.uniform(
            np.where(is_loyal, borders[genre], 0), np.where(is_loyal, borders[genre + 1], reach[-1])
        )
        chosen = (reach.searchsorted(spots, side="right") - 1).clip(max=len(appeal) - 1)
        pairs = np.unique(users * len(appeal) + chosen)
        return pairs // len(appeal), pairs % len(appeal)

    def write(self, name: str, **columns: NDArray[np.generic]) -> None:
        order = self.random.permutation(len(columns["user_id"]))
        table = pa.table({column: values[order] for column, values in columns.items()})
        pq.write_table(table, self.folder / f"{name}.parquet")

    def interactions(self) -> None:
        appeal = np.arange(4, self.scaled(190_000)) ** -0.93
        users, items = self.choices(self.activity(7.4, 1.2, 500), appeal, loyalty=0.6)
        arrivals = self.random.integers(OPENING, CLOSING, len(self.users))
        times = self.random.integers(arrivals[users], CLOSING)
        starts = users.searchsorted(self.users)
        times[self.random.integers(starts, np.append(starts[1:], len(users)))] = arrivals
        self.write(
            "interactions",
            user_id=long_ids(users),
            item_id=long_ids(items),
            occurred_at=times.astype("datetime64[s]"),
        )

    def likes(self) -> None:
        appeal = (5 + 5 * self.random.pareto(1.43, self.scaled(600_000))).clip(max=7000)
        rows = self.activity(190, 1.0, 5000)
        users, pages = self.choices(rows, appeal, loyalty=0.25)
        loners = rows[self.random.random(len(rows)) < 0.6]
        pages = np.concatenate([pages, len(appeal) + np.arange(len(loners))])
        self.write("likes", user_id=long_ids(np.concatenate([users, loners])), page_id=long_ids(pages))

    def friends(self) -> None:
        appeal = self.random.lognormal(0, 1, self.scaled(1_500_000))
        rows = self.activity(221, 0.8, 5000)
        users, friends = self.choices(rows[::5], appeal, loyalty=0.1)
        loners = rows[self.random.random(len(rows)) < 0.9]
        friends = np.concatenate([friends, len(appeal) + np.arange(len(loners))])
        self.write("friends", user_id=long_ids(np.concatenate([users, loners])), friend_id=long_ids(friends))

    def demographics(self) -> None:
        genre = self.favourites[0]
        is_female = self.random.random(len(genre)) < np.where(genre % 2, 0.8, 0.2)
        towns = self.random.zipf(1.4, len(genre)).clip(max=5000)
        self.write(
            "demographics",
            user_id=long_ids(self.users),
            gender=np.where(is_female, "female", "male"),
            age=self.random.normal(18 + 11 * (genre % 5), 8).clip(13, 99).astype(int),
            location=np.char.add("town ", towns.astype(str)),
        )


def long_ids(keys: Keys) -> Keys:
    """Fifteen digits in no order, so that nobody gets dense keys for free."""
    return 10**14 + keys * 6_364_136_223 % (2**44 - 17)


def generate(folder: Path, scale: float) -> Path:
    """Write the shop, unless the folder has it already."""
    if not folder.exists():
        shop = Shop(folder.with_name(f"{folder.name}.partial"), scale)
        shop.folder.mkdir(parents=True, exist_ok=True)
        shop.interactions()
        shop.likes()
        shop.friends()
        shop.demographics()
        shop.folder.rename(folder)
    return folder


if __name__ == "__main__":
    generate(Path(sys.argv[1]), float(sys.argv[2]))
