"""Times the answers of `kinecue lsp` to typing, in a project of 50,000 effect rows and 2,000 tweens.

usage: keystrokes.py KINECUE YAML_LANGUAGE_SERVER

The peer is given the same file and the project's schema. It checks that one file alone.
"""
import json
import queue
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, Callable

Message = dict[str, Any]

ROWS: list[Message] = [
    {"id": 60_000_000 + row, "name": f"fx_{row}", "file_path": f"fx/set_{row // 100}/effect_{row}",
     "repeat_count": row % 9, "duration": 2 + row % 40 / 8, **({"tween": f"tween_{row // 25}"} if row % 4 else {})}
    for row in range(50_000)]
TWEENS = "tweens:\n" + "".join(f"""  tween_{tween}:
    sequence:
      - {{from: {{scale: 0}}, duration: 0.15, ease: back_out}}
      - parallel:
          - {{to: {{position: [1, {tween}, 0]}}, duration: 0.6}}
          - {{by: {{angle: 720}}, duration: 0.6}}
      - emit: arrived
      - {{to: {{opacity: 0}}, ease: quad_in}}
""" for tween in range(2_000))
COLUMNS = ["id", "name", "file_path", "repeat_count", "duration", "tween"]
CSV = ",".join(COLUMNS) + "\n" + "".join(",".join(str(row.get(key, "")) for key in COLUMNS) + "\n" for row in ROWS)
YAML = "effects:\n" + "".join("  - {" + ", ".join(f"{key}: {row[key]}" for key in row) + "}\n" for row in ROWS)
JSON = json.dumps({"effects": ROWS}, indent=2)

# Most of the way through a new step or row, the file does not parse.
STEP = "      - {spawn: fx_4321, delay: 0.25}"
CSV_ROW = "new,fx_new,fx/new,1,2.5,tween_12"
YAML_ROW = "  - {id: new, file_path: fx/new, tween: tween_12}"
JSON_ROW = '    {"id": "new", "file_path": "fx/new", "tween": "tween_12"},'
# A name, the files, the one that is typed in, the line, and what is typed there.
CASES = [("a tween, with the rows in CSV", {"tweens.yaml": TWEENS, "rows.csv": CSV}, "tweens.yaml", 12_001, STEP),
         ("a tween, with the rows in JSON", {"tweens.yaml": TWEENS, "rows.json": JSON}, "tweens.yaml", 12_001, STEP),
         ("a tween, with all in one file", {"all.yaml": TWEENS + YAML}, "all.yaml", 12_001, STEP),
         ("a row in CSV", {"tweens.yaml": TWEENS, "rows.csv": CSV}, "rows.csv", 37_000, CSV_ROW),
         ("a row in YAML", {"tweens.yaml": TWEENS, "rows.yaml": YAML}, "rows.yaml", 37_000, YAML_ROW),
         ("a row in JSON", {"tweens.yaml": TWEENS, "rows.json": JSON}, "rows.json", 2 + 31 * 9_250, JSON_ROW)]


class Editor:
    def __init__(self, command: list[str], root: Path) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.heard: queue.Queue[tuple[float, Message]] = queue.Queue()
        self.schema = {"schemas": {(root / "schemas/kinecue.schema.json").as_uri(): "*.yaml"}, "validate": True,
                       "completion": True, "schemaStore": {"enable": False}, "kubernetesCRDStore": {"enable": False}}
        threading.Thread(target=self.listen, daemon=True).start()
        self.send("initialize", {"rootUri": root.as_uri(), "capabilities": {}, "processId": None}, id=0)
        self.wait_for(lambda message: message.get("id") == 0 and "result" in message)
        self.send("initialized", {})

    def listen(self) -> None:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            self.heard.put((time.perf_counter(), message))

    def write(self, message: Message) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def send(self, method: str, params: Message, **rest: int) -> None:
        self.write({"method": method, "params": params, **rest})

    def wait_for(self, *wanted: Callable[[Message], bool]) -> list[float]:
        """When the first message of each kind came."""
        times: dict[int, float] = {}
        while len(times) < len(wanted):
            when, message = self.heard.get(timeout=120)
            if "error" in message:
                raise RuntimeError(message)
            if "method" in message and "id" in message:
                is_settings = message["method"] == "workspace/configuration"
                self.write({"id": message["id"], "result": [self.schema, {}, {}, {}, {}] if is_settings else None})
            times |= {index: when for index, fits in enumerate(wanted) if index not in times and fits(message)}
        return [times[index] for index in range(len(wanted))]


def type_line(editor: Editor, file: Path, line: int, letters: str) -> list[list[float]]:
    """For each letter after the indentation, the milliseconds until its completions and until its diagnostics."""
    def is_diagnostics(message: Message) -> bool:
        return message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == uri

    uri = file.as_uri()
    indent = len(letters) - len(letters.lstrip(" -"))
    lines = file.read_text().split("\n")
    text = "\n".join(lines[:line] + [letters[:indent]] + lines[line:])
    editor.send("textDocument/didOpen",
                {"textDocument": {"uri": uri, "languageId": "yaml", "version": 0, "text": text}})
    editor.wait_for(is_diagnostics)
    waits = []
    for column in range(indent, len(letters)):
        time.sleep(0.1)
        while not editor.heard.empty():
            editor.wait_for(lambda message: True)
        start = time.perf_counter()
        place = {"line": line, "character": column}
        editor.send("textDocument/didChange", {
            "textDocument": {"uri": uri, "version": column},
            "contentChanges": [{"range": {"start": place, "end": place}, "text": letters[column]}]})
        editor.send("textDocument/completion",
                    {"textDocument": {"uri": uri}, "position": {"line": line, "character": column + 1}}, id=column)
        times = editor.wait_for(lambda message: message.get("id") == column and "result" in message, is_diagnostics)
        waits.append([(when - start) * 1000 for when in times])
    return waits


def measure(command: list[str], root: Path, file: str, line: int, letters: str) -> list[tuple[float, ...]]:
    editor = Editor(command, root)
    try:
        return list(zip(*type_line(editor, root / "data" / file, line, letters)))
    finally:
        editor.server.kill()


def main() -> None:
    kinecue, peer = sys.argv[1:]
    print(f"{'Milliseconds: median (slowest)':<34}{'completions':>16}{'diagnostics':>16}")
    for index, (name, files, file, line, letters) in enumerate(CASES):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            (root / "data").mkdir()
            for each, text in files.items():
                (root / "data" / each).write_text(text)
            results = {name: measure([kinecue, "lsp"], root, file, line, letters)}
            if index == 0:
                subprocess.run([kinecue, "schema", "data"], cwd=root, check=True, capture_output=True)
                results["  yaml-language-server"] = measure([peer, "--stdio"], root, file, line, letters)
        for who, waits in results.items():
            print(f"{who:<34}" + "".join(f"{f'{statistics.median(each):.0f} ({max(each):.0f})':>16}" for each in waits))
        if index == 0:
            ratios = [statistics.median(theirs) / statistics.median(ours) for ours, theirs in zip(*results.values())]
            print(f"{'  times faster':<34}" + "".join(f"{ratio:>16.0f}" for ratio in ratios))


if __name__ == "__main__":
    main()
