"""Checks the schemas against the loader, with an independent validator.

Each project's files must fit the schemas, and a seeded mutation of one that the schemas reject must be rejected by
`kinecue validate --strict` too.
"""

import argparse
import copy
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

VALUES: list[Any] = [
    None, True, 0, 1, -1, 2.0, 0.5, 86400, 1e9, "", "a", "a b", "7", "5ms", "1.5 s", "#fff", "$size", "forever",
    "any", "parallel", "history", "quad_in", "float", [], [1], [1, 2, 3], ["a"], [None], {}, {"a": 1}, {"wait": 1},
    {"emit": "a"}, {"value": 1}, {"spring": None}, {"file_path": "a"},
]


class CoreLoader(yaml.SafeLoader):
    """PyYAML follows YAML 1.1, in which `on` and `no` are booleans."""

    yaml_implicit_resolvers = {
        first: [(tag, re.compile("^(true|false)$") if tag.endswith(":bool") else rule) for tag, rule in resolvers]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def read_data(path: Path) -> Any:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return json.loads(text)
    # The trip through JSON turns every key into text.
    return json.loads(json.dumps(yaml.load(text, CoreLoader)))


def containers(value: Any) -> Iterator[Any]:
    if isinstance(value, (dict, list)):
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            yield from containers(child)


def mutate(data: Any, keys: list[str], chance: random.Random) -> tuple[Any, str]:
    """A copy with one change, and the list or map that has it."""
    mutant = copy.deepcopy(data)
    parent = chance.choice([each for each in containers(mutant) if each])
    key: Any = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    change = chance.choice(["replace", "replace", "remove", "wrap", "unwrap", "add", "rename"])
    if change == "remove":
        del parent[key]
    elif change == "wrap":
        parent[key] = [parent[key]]
    elif change == "unwrap" and isinstance(parent[key], list) and parent[key]:
        parent[key] = parent[key][0]
    elif change == "add" and isinstance(parent, dict):
        parent[chance.choice(keys)] = chance.choice([None, chance.choice(VALUES)])
    elif change == "rename" and isinstance(parent, dict):
        parent[chance.choice([key[:-1], key.title(), chance.choice(keys)])] = parent.pop(key)
    else:
        parent[key] = chance.choice(VALUES)
    return mutant, f"{change} at {key!r} gave {json.dumps(parent)[:300]}"


def load_schema(path: Path) -> Any:
    schema = json.loads(path.read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def check_project(command: str, source: Path, count: int, chance: random.Random, scratch: Path) -> list[str]:
    project = scratch / "project"
    if source.is_dir():
        shutil.copytree(source, project)
    else:
        project.mkdir()
        shutil.copy(source, project)
    subprocess.run([command, "schema", "-o", scratch / "plain"], check=True, capture_output=True)
    subprocess.run([command, "schema", project, "-o", scratch / "own"], check=True, capture_output=True)
    plain, own = (load_schema(scratch / kind / "kinecue.schema.json") for kind in ("plain", "own"))
    table = load_schema(scratch / "own" / "effects.schema.json")

    files = {path: read_data(path) for path in sorted(project.rglob("*")) if path.suffix in (".json", ".yaml", ".yml")}
    faults = []
    for path, data in files.items():
        rows = data if isinstance(data, list) else data.get("effects", [])
        errors = [*plain.iter_errors(data), *own.iter_errors(data), *table.iter_errors(rows)]
        faults += [f"{path.name} does not fit at {list(error.path)}: {error.message[:200]}" for error in errors]

    files = {path: data for path, data in files.items() if "script" not in data}
    keys = sorted({key for part in plain.schema["definitions"].values() for key in part.get("properties", {})})
    rejected = 0
    for _ in range(count):
        path = chance.choice(list(files))
        mutant, change = mutate(files[path], keys, chance)
        if own.is_valid(mutant):
            continue
        rejected += 1
        original = path.read_bytes()
        path.write_text(json.dumps(mutant), encoding="utf-8")
        status = subprocess.run([command, "validate", "--strict", project], capture_output=True).returncode
        path.write_bytes(original)
        if status != 1:
            faults.append(f"{path.name}: the schema rejects it, but validate ends with {status}: {change}")
    print(f"{source.name}: {len(files)} files, {count} mutations, {rejected} rejected by the schema")
    if rejected < count // 4:
        faults.append("the schema rejects too few mutations to be checking anything")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the kinecue command")
    parser.add_argument("projects", nargs="+", type=Path, help="files or folders, each a project with no diagnostics")
    parser.add_argument("--count", type=int, default=60, help="mutations of each project")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    faults = []
    for source in options.projects:
        with tempfile.TemporaryDirectory() as scratch:
            faults += check_project(options.command, source, options.count, random.Random(options.seed), Path(scratch))
    for fault in faults:
        print(fault)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
