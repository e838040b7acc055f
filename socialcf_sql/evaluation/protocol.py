"""What an evaluation is asked to do."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from socialcf_sql.errors import UserError
from socialcf_sql.specs import COLD_SOURCES, DEFAULT_MODEL, Spec, parse_spec

SPLITS = ("monthly", "users", "returning")
MOST_FOLDS = 1000
PAPER_METRICS = ("ip", "logip", "binip", "cos")
# The order of the paper's Table 1.
TABLE_1_SOURCES = COLD_SOURCES[::-1]


@dataclass(frozen=True)
class Protocol:
    """`split` and `start` are chosen from the data where they are None."""

    split: str | None = None
    start: str | None = None
    folds: int = 10
    min_likes: int = 10
    backfill: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.split not in (None, *SPLITS):
            raise UserError(f"Unknown split {self.split!r}. Choose from: {', '.join(SPLITS)}.")
        if self.start is not None:
            month_number(self.start)
            if self.split == "users":
                raise UserError("--start is a month, and the split users has none. Leave one of them out.")
        for name, lowest, highest in (("folds", 1, MOST_FOLDS), ("min_likes", 0, 10**9), ("seed", 0, 10**9)):
            value = getattr(self, name)
            if type(value) is not int or not lowest <= value <= highest:
                raise UserError(
                    f"--{name.replace('_', '-')} is {value!r}. "
                    f"Give a whole number from {lowest} to {highest:,}."
                )


def month_number(text: str) -> int:
    match = re.fullmatch(r"([0-9]{4})-(0?[1-9]|1[0-2])(-0?1)?", text)
    if not match:
        raise UserError(f"--start {text!r} is not a month. Write it as 2012-06.")
    return int(match[1]) * 12 + int(match[2]) - 1


def month_name(number: int) -> str:
    return f"{number // 12:04}-{number % 12 + 1:02}"


def chosen_models(
    named: Sequence[Spec], paper: bool, inputs: Collection[str], split: str, analysed: Sequence[Spec]
) -> list[Spec]:
    """The named models, after the paper's if asked for. With neither: Table 1 and the default of `fit`."""
    sources = [source for source in TABLE_1_SOURCES if source in inputs]
    table_1 = ["popular", *(f"{source}:cos-cos" for source in sources)]
    if paper:
        variants = [f"likes:{mm1}-{mm2}" for mm2 in ("ip", "cos") for mm1 in PAPER_METRICS]
        texts = table_1 + (variants if "likes" in inputs else [])
    elif named:
        texts = []
    else:
        texts = table_1 + ["items:cos-cos"] * (split == "returning") + [DEFAULT_MODEL] * bool(sources)
    specs = list({spec.text: spec for spec in (*map(parse_spec, texts), *named, *analysed)}.values())
    for spec in specs:
        if "items" in spec.sources and split != "returning":
            raise UserError(
                f"{spec.text} would see the very items that the split {split} asks it to predict. "
                "Judge the source items with --split returning."
            )
    return specs
