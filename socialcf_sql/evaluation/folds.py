"""Which folds the data gives, and what is left out of them."""

from dataclasses import dataclass, replace

from socialcf_sql.errors import UserError
from socialcf_sql.evaluation.protocol import Protocol, month_name, month_number
from socialcf_sql.workspace import Scope

# Past this many targets, the largest fold stands for all in work that costs far more than their hits.
MOST_TARGETS = 5_000


class NoFoldsError(UserError):
    """The data is too small for the protocol."""


@dataclass(frozen=True)
class Fold:
    number: int
    period: int
    training_users: int
    targets: int
    users_with_few_likes: int


@dataclass(frozen=True)
class Folds:
    """The usable folds, the protocol with its choices made, and the scope that holds them."""

    scope: Scope
    protocol: Protocol
    usable: list[Fold]
    notices: list[str]

    def sample(self, reason: str) -> "Folds":
        """The folds for costly work. Its notices say if any are left out, and why."""
        if len(self.usable) == 1 or sum(fold.targets for fold in self.usable) <= MOST_TARGETS:
            return replace(self, notices=[])
        largest = max(self.usable, key=lambda fold: (fold.targets, fold.number))
        notice = (
            f"{reason}, so they are taken from the largest fold alone: "
            f"fold {largest.number}, with {largest.targets:,} targets."
        )
        return replace(self, usable=[largest], notices=[notice])


def choose_split(scope: Scope, protocol: Protocol) -> str:
    if protocol.split != "users" and scope.rows("interaction_profile")[0][1]:
        return protocol.split or "monthly"
    if protocol.start or protocol.split not in (None, "users"):
        raise UserError(
            "Monthly folds need times, and no interaction has one. "
            "Name their column with --column occurred_at=COLUMN, or use --split users."
        )
    return "users"


def plan_folds(scope: Scope, protocol: Protocol) -> Folds:
    scope = scope.with_options(**vars(protocol), first_period=0)
    notices, remedy = [], "Use at least 2 --folds, and no more than there are users."
    if protocol.split != "users":
        [(first_month, last_month, undated_users)] = scope.rows("arrival_profile")
        start = month_number(protocol.start) if protocol.start else last_month - protocol.folds + 1
        protocol, scope = replace(protocol, start=month_name(start)), scope.with_options(first_period=start)
        remedy = (
            f"New users arrive from {month_name(first_month)} to {month_name(last_month)}: "
            "choose a --start that leaves a month before it to train on, or use --split users."
        )
        if undated_users:
            notices.append(
                f"Left out the undated interactions of {undated_users:,} users, who are never targets: "
                "such an interaction could have been their first."
            )
    folds = [Fold(*row) for row in scope.rows("select_from", scope.ref("folds"), ["*"], "fold")]
    usable = [fold for fold in folds if fold.training_users and fold.targets]
    if few_likes := sum(fold.users_with_few_likes for fold in folds if fold.training_users):
        notices.append(
            f"Left out {few_likes:,} targets with fewer than {protocol.min_likes} likes (--min-likes)."
        )
        remedy = "Lower --min-likes."
    notices += _fold_notices(folds, protocol)
    if not usable:
        raise NoFoldsError(" ".join(["No fold has both training users and targets.", *notices, remedy]))
    fewest = min(fold.training_users for fold in usable)
    return Folds(scope.with_options(fewest_training_users=fewest), protocol, usable, notices)


def _fold_notices(folds: list[Fold], protocol: Protocol) -> list[str]:
    reasons = {
        "training users": [fold for fold in folds if not fold.training_users],
        "targets": [fold for fold in folds if fold.training_users and not fold.targets],
    }
    notices = []
    for missing, left_out in reasons.items():
        names = [month_name(fold.period) if protocol.start else str(fold.number) for fold in left_out]
        if names:
            listed = ", ".join(names if len(names) <= 12 else [*names[:11], "...", names[-1]])
            notices.append(f"Left out {len(names)} of {len(folds)} folds, which have no {missing}: {listed}.")
    return notices
