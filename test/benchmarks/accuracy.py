"""`make accuracy`: runs `checks()` of every accuracy_*.py here, or of those named."""

import importlib
import sys
from pathlib import Path

import harness

if __name__ == "__main__":
    harness.start()
    found = [path.stem for path in sorted(Path(__file__).parent.glob("accuracy_*.py"))]
    names = [f"accuracy_{name}" for name in sys.argv[1:]] or found
    print("| Check | Measured | Target | |\n|---|---|---|---|")
    met = [harness.show(importlib.import_module(name).checks()) for name in names]
    sys.exit(0 if all(met) else 1)
