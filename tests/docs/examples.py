"""Checks the examples and links in README.md and docs/. docs/contributing.md lists the markers."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))] if page.exists()]
DATA_LANGUAGES = ("yaml", "json", "csv")
FENCE = re.compile(r"^( *)```(\w*) *(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
NOTE = re.compile(r"<!-- (given|file): (.*?) -->")
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)
STANDARD_HEADERS = "array chrono cmath cstdint cstdio iostream memory memory_resource span string unordered_map vector"
IN_SCOPE = ("kinecue::World& world, std::shared_ptr<const kinecue::Library> library, kinecue::Target hero, "
            "kinecue::Target enemy, float dt")
TYPESCRIPT_SCOPE = ("import {type Backend, load, type Target, World} from 'kinecue';\n"
                    "declare const world: World, hero: Target, enemy: Target;\n")


@dataclass
class Example:
    """A fenced block, with the hidden notes between it and the block before."""

    page: Path
    line: int
    language: str
    marker: str
    text: str
    notes: list[tuple[str, str]]

    def noted(self, kind: str) -> list[str]:
        return [text for key, text in self.notes if key == kind]


def examples(page: Path) -> Iterator[Example]:
    text = page.read_text(encoding="utf-8")
    previous_end = 0
    for block in FENCE.finditer(text):
        indent, language, marker, body = block.groups()
        yield Example(page, text.count("\n", 0, block.start()) + 2, language, marker,
                      re.sub(f"^{indent}", "", body, flags=re.MULTILINE),
                      NOTE.findall(text, previous_end, block.start()))
        previous_end = block.end()


def run(command: list[str], given: str = "") -> tuple[bool, str]:
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    return done.returncode == 0, done.stdout


def as_cpp(example: Example) -> str:
    place = f'#line {example.line} "{example.page.as_posix()}"\n'
    code = place + INCLUDE.sub("", example.text)
    if example.marker != "file":
        code = f"int example_{example.line}({IN_SCOPE}) {{ {{\n{code}}} return 0; }}\n"
    return place + " ".join(example.noted("given")) + "\n" + code


def compile_examples(compiler: str, *include_folders: str) -> list[str]:
    """All pages make one translation unit, each in a namespace of its own, so the headers are parsed once."""
    includes = [f"#include <{header}>" for header in ["kinecue/kinecue.hpp", *STANDARD_HEADERS.split()]]
    code = ""
    for number, page in enumerate(PAGES):
        blocks = [example for example in examples(page) if example.language == "cpp"]
        includes += [line for example in blocks for line in INCLUDE.findall(example.text)]
        code += f"namespace page_{number} {{\n{''.join(map(as_cpp, blocks))}}}\n"
    if "#line" not in code:
        return ["found no C++ example"]
    passed, output = run([compiler, "-std=c++20", "-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-Wno-return-type",
                          *(f"-I{folder}" for folder in include_folders if folder), "-x", "c++", "-"],
                         "\n".join(includes) + "\n" + code)
    return [] if passed else [output]


def compile_c_examples(compiler: str, include_folder: str) -> list[str]:
    blocks = [example for page in PAGES for example in examples(page) if example.language == "c"]
    outcomes = [run([compiler, "-std=c99", "-pedantic-errors", "-fsyntax-only", f"-I{include_folder}", "-x", "c", "-"],
                    "\n".join(["#include <kinecue/kinecue.h>", *block.noted("given"), block.text])) for block in blocks]
    return [output for passed, output in outcomes if not passed] if blocks else ["found no C example"]


def gather_typescript(page: str, file: str) -> list[str]:
    """Writes a page's fragments as one module, for a type checker that has the package."""
    blocks = [example for example in examples(Path(page)) if example.language == "ts" and not example.noted("file")]
    code = "".join(" ".join(block.noted("given")) + "\n{\n" + block.text + "}\n" for block in blocks)
    Path(file).write_text(TYPESCRIPT_SCOPE + code, encoding="utf-8")
    return [] if blocks else ["found no TypeScript example"]


def problem_with(example: Example, project: list[Example], tables: list[Example], kinecue: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        for table in tables:
            Path(folder, table.noted("file")[0]).write_text(table.text, encoding="utf-8")

        def save(block: Example) -> str:
            path = Path(folder, f"line{block.line}.{block.language}")
            path.write_text(block.text, encoding="utf-8")
            return str(path)

        if example.marker == "script":
            passed, output = run([kinecue, "run", *map(save, project), "--script", save(example)])
        elif example.marker == "test":
            passed, output = run([kinecue, "test", *map(save, project), save(example)])
        elif example.marker == "invalid":
            valid, output = run([kinecue, "validate", "--strict", save(example)])
            passed = not valid and re.search(r"(error|warning)\[", output) is not None
        elif example.marker in ("", "continued"):
            passed, output = run([kinecue, "validate", "--strict", *map(save, project)])
        else:
            passed, output = False, f"there is no marker '{example.marker}'"
    return None if passed else f"{example.page}:{example.line}: {example.language} {example.marker}\n{output}"


def validate_examples(kinecue: str) -> list[str]:
    outcomes = []
    for page in PAGES:
        project: list[Example] = []
        tables = [example for example in examples(page) if example.marker == "mapped"]
        for example in examples(page):
            if example.language not in DATA_LANGUAGES or example.marker in ("output", "mapped"):
                continue
            if example.marker == "":
                project = [example]
            elif example.marker == "continued":
                project.append(example)
            outcomes.append(problem_with(example, project, tables, kinecue))
    return [problem for problem in outcomes if problem] if outcomes else ["found no data example"]


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links() -> list[str]:
    problems = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
            target = page.parent / path if path else page
            if not target.exists():
                problems.append(f"{page}: there is no {path}")
            elif anchor and anchor not in anchors_of(target):
                problems.append(f"{page}: {target.name} has no heading '{anchor}'")
    return problems


def extract_files(page: str, folder: str) -> list[str]:
    """Writes out the blocks of a page that name a file, as a reader who follows it would."""
    for example in examples(Path(page)):
        for name in example.noted("file"):
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(example.text, encoding="utf-8")
    return []


def main(job: str, *arguments: str) -> int:
    if job == "compile":
        problems = compile_examples(*arguments)
    elif job == "compile-c":
        problems = compile_c_examples(*arguments)
    elif job == "typescript":
        problems = gather_typescript(*arguments)
    elif job == "validate":
        problems = validate_examples(*arguments)
    elif job == "links":
        problems = check_links()
    elif job == "extract":
        problems = extract_files(*arguments)
    else:
        problems = [f"there is no job '{job}': choose compile, compile-c, typescript, validate, links or extract"]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
