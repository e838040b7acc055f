"""The defaults of the learned models. dbt cannot fit them, so they are not among those in sql/."""

from typing import Any

SHARED = {"items": 5000, "attributes": 250_000, "seed": 0}
DEFAULTS: dict[str, dict[str, Any]] = {
    "loco": {"rank": 128, "penalty": 5, "damping": 0.5, "centre": True, "unit": False, **SHARED},
    "ridge": {"rank": 96, "penalty": 10, "damping": 0.5, "gain": 1.5, **SHARED},
    "cmf": {"rank": 64, "penalty": 0.3, "damping": 0.5, "balance": 3, **SHARED},
    "auto": {"trials": 40, "split": None, **SHARED},
}
