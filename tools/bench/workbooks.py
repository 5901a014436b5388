"""Times `kinecue validate` on large workbooks, beside openpyxl's fastest way of reading the same cells.

Kinecue also checks and compiles the rows, and its time includes starting the process. openpyxl's does not.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import openpyxl

SIZES = (50_000, 500_000)
REPETITIONS = 3
MAPPING = """tables:
  - file: effects.xlsx
    columns:
      id: Id
      description: Name
      file_path: "fx/{Prefab}"
      res_type: {from: Kind, values: {BLOOD: 1, SPARK: 2}}
      duration: {from: Life, factor: 0.001}
      offset: "{X} {Y} 0"
      scale: Size
"""


def write_workbook(path: Path, rows: int) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Effects")
    sheet.append(["Id", "Name", "Prefab", "Kind", "Life", "X", "Y", "Size"])
    for row in range(rows):
        sheet.append([60_000_000 + row, f"Effect {row}", f"set_{row // 100}/effect_{row}", ("BLOOD", "SPARK")[row % 2],
                      125 * (1 + row % 40), row % 7, 1.5, 1 + row % 4 / 4])
    workbook.save(path)


def read_with_openpyxl(path: Path, rows: int) -> None:
    workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
    if sum(1 for _ in workbook.active.iter_rows(values_only=True)) != rows + 1:
        sys.exit("openpyxl did not read every row")
    workbook.close()


def median_seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(REPETITIONS):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure(kinecue: str, folder: Path, rows: int) -> None:
    workbook = folder / "effects.xlsx"
    write_workbook(workbook, rows)
    (folder / "tables.yaml").write_text(MAPPING, encoding="utf-8")
    # GNU time gives the command's own peak. Python's figure for a child starts at the size of Python itself.
    peak = folder / "peak.txt"
    command = ["/usr/bin/time", "-f", "%M", "-o", str(peak), kinecue, "validate", "--strict", str(folder)]
    ours = median_seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
    theirs = median_seconds(lambda: read_with_openpyxl(workbook, rows))
    megabytes = int(peak.read_text(encoding="utf-8")) / 1024
    print(f"{rows:>9,} {ours:>9.2f} s {megabytes:>8.0f} MiB {theirs:>9.2f} s {theirs / ours:>13.1f}", flush=True)


def main(kinecue: str) -> None:
    print(f"{'rows':>9} {'Kinecue':>11} {'its peak':>12} {'openpyxl':>11} {'times faster':>13}")
    for rows in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(kinecue, Path(folder), rows)


if __name__ == "__main__":
    main(sys.argv[1])
