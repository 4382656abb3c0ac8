"""A synthetic table of a subscription service's customers. No row describes a real person."""

import numpy as np
import pandas as pd

NUMERIC = [
    "age",
    "tenure_months",
    "monthly_charges",
    "total_charges",
    "support_tickets",
    "last_login_days",
    "satisfaction_score",
]
CATEGORICAL = ["gender", "city", "plan"]

SEED = 348
CITIES = ["Ashby", "Brookfield", "Carrow", "Dunmore", "Eastwick", "Fairhaven"]
PLANS = ["basic", "standard", "premium"]
SPELLINGS = {
    "female": ["female", "Female", "FEMALE", "F", "f", " female "],
    "male": ["male", "Male", "MALE", "M", "m", " male "],
}
TYPING_ERRORS = {
    "age": [-1, 0, 7, 150, 999],
    "satisfaction_score": [-1, 0, 11, 99],
    "monthly_charges": [-49.5, 999.99, 4950],
}


def customers(n: int = 1000, seed: int = SEED) -> pd.DataFrame:
    """The table as it should be: no errors, a few gaps, and about 14% churners."""
    return _simulate(n, seed)[0]


def true_risk(n: int = 1000, seed: int = SEED) -> np.ndarray:
    """The probability from which each `churned` of `customers(n, seed)` was drawn."""
    return _simulate(n, seed)[1]


def raw_export(n: int = 1000, seed: int = SEED) -> pd.DataFrame:
    """The same customers as the billing system exports them, dirt included."""
    rng = np.random.default_rng([seed, 1])
    table = customers(n, seed)
    for column, errors in TYPING_ERRORS.items():
        mistyped = table[column].isna() & (rng.random(n) < 0.5)
        table.loc[mistyped, column] = rng.choice(errors, mistyped.sum())
    amounts = [f"{x:.2f}" if x > 0 else ["", " "][rng.integers(2)] for x in table["total_charges"]]
    table["total_charges"] = _text(amounts)
    table["gender"] = _text([SPELLINGS[word][rng.integers(6)] for word in table["gender"]])
    copies = table.iloc[rng.choice(n, n // 40, replace=False)]
    return pd.concat([table, copies], ignore_index=True)


def _text(values: list[str] | np.ndarray) -> pd.Series:
    # The default type of text differs between pandas 2 and 3. Objects behave alike on both.
    return pd.Series(values, dtype=object)


def _simulate(n: int, seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    rng = np.random.default_rng([seed, 0])
    plan = rng.choice(3, n, p=[0.45, 0.35, 0.2])
    tenure = np.minimum(rng.gamma(1.5, 16, n), 72).astype(int)
    monthly = (np.array([30, 55, 90])[plan] * rng.lognormal(0, 0.2, n)).round(2)
    total = (np.maximum(tenure, 1) * monthly * rng.uniform(0.9, 1.1, n)).round(2)
    tickets = rng.poisson(1.5, n)
    away = np.minimum(rng.exponential(14, n), 120).astype(int)
    satisfaction = np.clip(rng.normal(7.2 - 0.4 * tickets, 1.9), 1, 10).round()

    # Straight lines, which suit a linear model, and two steps, which suit trees.
    log_odds = (
        -2.95
        - 0.28 * (satisfaction - 6.5)
        - 0.022 * (tenure - 24)
        + 0.025 * (away - 14)
        + 0.12 * (tickets - 1.5)
        + 1.0 * (tenure <= 12)
        + 0.9 * (satisfaction <= 5)
    )
    risk = 1 / (1 + np.exp(-log_odds))

    table = pd.DataFrame(
        {
            "age": np.clip(rng.normal(41, 13, n), 18, 85).round(),
            "tenure_months": tenure,
            "monthly_charges": monthly,
            "total_charges": np.where((tenure <= 1) & (rng.random(n) < 0.7), 0, total),
            "support_tickets": tickets,
            "last_login_days": away,
            "satisfaction_score": satisfaction,
            "gender": _text(rng.choice(list(SPELLINGS), n)),
            "city": _text(rng.choice(CITIES, n, p=[0.3, 0.2, 0.15, 0.15, 0.1, 0.1])),
            "plan": _text(np.array(PLANS)[plan]),
            "churned": (rng.random(n) < risk).astype(int),
        }
    )
    for column, share in {
        "age": 0.04,
        "satisfaction_score": 0.05,
        "monthly_charges": 0.02,
        "city": 0.03,
    }.items():
        table.loc[rng.random(n) < share, column] = np.nan
    table.loc[(tenure > 1) & (rng.random(n) < 0.015), "total_charges"] = np.nan
    return table, risk
