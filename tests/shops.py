"""Small seeded shops, full of ties and of ids that are easy to confuse."""

import random
from datetime import datetime, timedelta

import pandas as pd

AWKWARD = ["7", "007", "10", "9", "a", "A", "é", "o'b", 'q"x', "a;b", "{{ x }}", "b\\n", "Z z"]


def ids(prefix, count):
    return (AWKWARD + [f"{prefix}{number}" for number in range(count)])[:count]


def make_shop(seed=0, users=60, items=25, pages=20, cold=8):
    """Users arrive from January to June 2020. The last `cold` of them have no interaction."""
    rng = random.Random(seed)
    people, books, fan_pages = ids("u", users), ids("i", items), ids("p", pages)

    def some(things, fewest, most):
        weights = [1 / (place + 2) for place in range(len(things))]
        return rng.choices(things, weights, k=rng.randint(fewest, most))

    def day(first, last):
        return datetime(2020, 1, 1) + timedelta(days=rng.randint(first, last))

    interactions = []
    for user in people[: users - cold]:
        arrival = day(0, 170)
        interactions += [(user, item, arrival) for item in some(books, 1, 2)]
        interactions += [
            (user, item, arrival + timedelta(days=rng.randint(1, 90))) for item in some(books, 0, 5)
        ]
    likes = [
        (user, page, rng.choice([None, day(-90, 200)])) for user in people for page in some(fan_pages, 0, 12)
    ]
    friends = [
        (user, friend) for user in people for friend in rng.sample([*people, "x", "y"], rng.randint(0, 3))
    ]
    demographics = [
        (
            user,
            rng.choice(["f", "m", None]),
            rng.choice([9, 25, 29, 95, 244, None]),
            rng.choice(["Ulm", " ulm", "f"]),
        )
        for user in people
    ]
    return {
        "interactions": pd.DataFrame(interactions, columns=["user_id", "item_id", "occurred_at"]),
        "likes": pd.DataFrame(likes, columns=["user_id", "page_id", "liked_at"]),
        "friends": pd.DataFrame(friends, columns=["user_id", "friend_id"]),
        "demographics": pd.DataFrame(demographics, columns=["user_id", "gender", "age", "location"]),
        "items": pd.DataFrame({"item_id": books, "title": [f"Title of {book}" for book in books]}),
    }


def everyone(shop):
    return list(shop["demographics"].user_id)


def lists_of(rows):
    """{user: [(item, score, origin), ...]} from recommendation rows, whose ranks must run 1, 2, 3."""
    lists = {}
    for row in rows:
        lists.setdefault(row["user_id"], []).append((row["item_id"], row["score"], row["origin"]))
        assert row["rank"] == len(lists[row["user_id"]])
    return lists


def tables(connection):
    return sorted(connection.execute("select schema_name, table_name from duckdb_tables()").fetchall())
