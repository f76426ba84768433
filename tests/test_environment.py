"""conda, Binder and pip must be asked for the same course."""

import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CONDA, BINDER = (
    yaml.safe_load((ROOT / folder / "environment.yml").read_text()) for folder in (".", "binder")
)
FROM_PIP = CONDA["dependencies"][-1]["pip"][:-1]  # what conda-forge lacks


def test_binder_differs_only_in_where_the_package_is():
    assert CONDA["dependencies"][-2:] == ["pip", {"pip": [*FROM_PIP, "-e ."]}]
    moved = [*CONDA["dependencies"][:-1], {"pip": [*FROM_PIP, "-e .."]}]
    assert BINDER == CONDA | {"dependencies": moved}


def test_every_dependency_is_pinned_to_a_series_that_pip_allows():
    pins = dict(re.split("(?:-base|-core)?=", line) for line in CONDA["dependencies"][:-2])
    pins |= dict(line.removesuffix(".*").split("==") for line in FROM_PIP)
    allowed = {r.name: r.specifier for r in map(Requirement, PROJECT["dependencies"])}
    allowed["python"] = SpecifierSet(PROJECT["requires-python"])
    assert pins.keys() == allowed.keys()
    for name, series in pins.items():
        assert series.count(".") == 1 and series in allowed[name], name
