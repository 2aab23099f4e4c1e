"""Writes the results that the site's threshold plots show: `python -m benchmarks.threshold`."""

import json
from importlib.metadata import version
from pathlib import Path

from qwars_widgets.activities import threshold_run
from qwars_widgets.decoding.threshold import FAMILIES, RatePoint, sample_more

WAVES, SHOTS, SEED = 10, 10_000, "1"

if __name__ == "__main__":
    method = f"Stim {version('stim')} and PyMatching {version('pymatching')} with seed {SEED}"
    results = {}
    for code, family in FAMILIES.items():
        points = [RatePoint(d, p) for d in (3, 5, 7) for p in family.probabilities]
        for _ in range(WAVES):
            points = sample_more(code, points, SHOTS, SEED)
        results[code] = {"method": method, "points": points}
    path = Path(threshold_run.__file__).with_name(threshold_run.STORED_FILE)
    path.write_text(json.dumps(results) + "\n")
    print(f"Wrote {path}.")
