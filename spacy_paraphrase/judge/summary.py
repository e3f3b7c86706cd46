"""All the figures of a study, as plain values."""

from typing import Any

from .class_statistics import class_statistics
from .study import Judge, Study, collector_paused
from .substitution_statistics import substitution_statistics


def statistics(study: Study, viewer: Judge | None = None) -> dict[str, Any]:
    """For a judge as `viewer`, the candidates that still wait for their own verdict are left out."""
    with study.reading(), collector_paused():
        work = {
            judge: (count, seconds)
            for judge, count, seconds in study.rows(
                "SELECT judge, sum(state = 'live'), total(seconds) FROM judgements GROUP BY judge"
            )
        }
        return {
            "study": study.path.stem,
            "seed": study.seed,
            "second_share": study.second_share,
            "viewer": viewer and viewer.name,
            "candidates": study.value("SELECT count(*) FROM items"),
            "judges": [_describe(judge, *work.get(judge.id, (0, 0.0))) for judge in study.judges()],
            "classes": class_statistics(study, viewer),
            "substitution": substitution_statistics(study, viewer),
        }


def _describe(judge: Judge, judgements: int, seconds: float) -> dict[str, Any]:
    return {
        "name": judge.name,
        "by": judge.by,
        "role": judge.role,
        "judgements": judgements,
        "hours": seconds / 3600,
    }
