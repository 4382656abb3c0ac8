"""A synthetic table of 5,000 students, and whether each was placed in a job. No row is a real person."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

TARGET = "placed"
NUMERIC = [
    "grade_average",
    "school_marks",
    "attendance",
    "failed_courses",
    "internships",
    "projects",
    "certificates",
    "study_hours",
    "aptitude_score",
    "coding_score",
    "communication_score",
    "interview_score",
]
CATEGORICAL = ["branch", "college_tier", "region", "housing", "career_training"]


def load_data(n_students: int = 5000, seed: int = 42) -> pd.DataFrame:
    """The table: twelve numeric columns, five categorical ones and `placed` (0 or 1). Some have gaps."""
    rng = np.random.default_rng(seed)
    ability, effort, polish = rng.normal(size=(3, n_students))

    def measured(mean: np.ndarray, noise: float, top: float) -> np.ndarray:
        return rng.normal(mean, noise).clip(0, top).round(1)

    def one_of(**shares: float) -> np.ndarray:
        return rng.choice(list(shares), n_students, p=list(shares.values()))

    df = pd.DataFrame(
        {
            "grade_average": measured(7.2 + 0.6 * ability + 0.4 * effort, 0.6, 10),
            "school_marks": measured(74 + 6 * ability, 8, 100),
            "attendance": measured(80 + 7 * effort, 7, 100),
            "failed_courses": rng.poisson(np.exp(-0.7 - 0.4 * ability - 0.3 * effort)),
            "internships": rng.poisson(np.exp(-0.3 + 0.3 * polish)),
            "projects": rng.poisson(np.exp(0.7 + 0.25 * effort)),
            "certificates": rng.poisson(1.2, n_students),
            "study_hours": measured(14 + 4 * effort, 4, 60),
            "aptitude_score": measured(62 + 10 * ability, 10, 100),
            "coding_score": measured(58 + 8 * ability + 4 * effort, 14, 100),
            "communication_score": measured(64 + 11 * polish, 9, 100),
            "interview_score": measured(60 + 5 * ability + 8 * polish, 10, 100),
            "branch": one_of(computing=0.3, electronics=0.2, mechanical=0.2, civil=0.15, business=0.15),
            "college_tier": one_of(first=0.2, second=0.45, third=0.35),
            "region": one_of(north=0.25, east=0.25, south=0.25, west=0.25),
            "housing": one_of(campus=0.45, family=0.35, rented=0.2),
            "career_training": one_of(none=0.45, online=0.3, classroom=0.25),
        }
    )
    skipped_interview = rng.random(n_students) < 0.1
    log_odds = _log_odds(df, skipped_interview)
    df[TARGET] = (rng.logistic(size=n_students) < log_odds).astype(int)

    # A gap in the mock interview says something about the student. The other gaps are accidents.
    df.loc[skipped_interview, "interview_score"] = np.nan
    for column in ["attendance", "aptitude_score", "housing"]:
        df.loc[rng.random(n_students) < 0.04, column] = np.nan
    return df


def _log_odds(df: pd.DataFrame, skipped_interview: np.ndarray) -> pd.Series:
    technical = df["branch"].isin(["computing", "electronics"])
    shortlisted = (df["grade_average"] >= 7) & (df["failed_courses"] <= 1)
    return (
        -0.9
        + 1.8 * shortlisted
        - 1.2 * (df["attendance"] < 70)
        + 0.03 * (df["aptitude_score"] - 62)
        + 0.08 * np.where(technical, df["coding_score"] - 58, df["communication_score"] - 64)
        + 1.3 * ((df["internships"] >= 1) & (df["projects"] >= 2))
        + np.where(skipped_interview, -2.0, 0.05 * (df["interview_score"] - 60))
        + df["college_tier"].map({"first": 0.7, "second": 0.0, "third": -0.5})
        + 0.4 * (df["career_training"] != "none")
    )


def train_val_test(
    df: pd.DataFrame, seed: int = 42
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, pd.Series, pd.Series, pd.Series]:
    """A stratified 70/15/15 split: `X_train, X_val, X_test, y_train, y_val, y_test`."""
    train, rest = train_test_split(df, test_size=0.3, stratify=df[TARGET], random_state=seed)
    val, test = train_test_split(rest, test_size=0.5, stratify=rest[TARGET], random_state=seed)
    X_train, X_val, X_test = (part.drop(columns=TARGET) for part in (train, val, test))
    return X_train, X_val, X_test, train[TARGET], val[TARGET], test[TARGET]


def preprocessor(scale: bool = False) -> ColumnTransformer:
    """An unfitted transformer from the table to an array of numbers without gaps.

    Numbers: gaps get the median, then standard scaling if `scale` (trees do not need it).
    Categories: gaps get the commonest level, then one column per level.
    """
    numbers = make_pipeline(SimpleImputer(strategy="median"), *([StandardScaler()] if scale else []))
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    )
    return ColumnTransformer(
        [("numbers", numbers, NUMERIC), ("categories", categories, CATEGORICAL)],
        verbose_feature_names_out=False,
    )
