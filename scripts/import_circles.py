"""Fails if the files of any crate import each other in a circle.

An import is a path that starts at `crate`, `super`, `self` or a child module. Tests may import anything.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]
Graph = dict[Module, set[Module]]

STRING_OR_COMMENT = re.compile(r"""r#".*?"#|\br"[^"]*"|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|//[^\n]*""", re.DOTALL)
TESTS = re.compile(r"#\[test\]|#\[cfg\(test\)\]\s*mod \w+ \{")
INNERMOST_GROUP = re.compile(r"((?:\w+::)+)\{([^{}]*)\}")


def module_of(file: Path, root: Path) -> Module:
    parts = file.relative_to(root).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts


def ungrouped(group: re.Match[str]) -> str:
    """`a::b, a::c` for `a::{b, c}`."""
    return ", ".join(group[1] + name.strip() for name in group[2].split(",") if name.strip())


def paths_in(file: Path) -> Iterator[list[str]]:
    code = TESTS.split(STRING_OR_COMMENT.sub("", file.read_text(encoding="utf-8")))[0]
    while INNERMOST_GROUP.search(code):
        code = INNERMOST_GROUP.sub(ungrouped, code)
    for path in re.findall(r"\w+(?:::\w+)+", code):
        yield path.split("::")


def resolve(path: list[str], importer: Module, modules: set[Module]) -> Module:
    """The last module on a path. For a path into another crate, that is the importer itself."""
    module = importer
    for name in path:
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif any(known[: len(module) + 1] == (*module, name) for known in modules):
            module = (*module, name)
        elif name != "self":
            break
    return module


def imports_of(root: Path) -> Graph:
    files = {module_of(file, root): file for file in root.rglob("*.rs") if file.stem != "tests"}
    modules = set(files)
    graph: Graph = {}
    for module, file in files.items():
        imported = {resolve(path, module, modules) for path in paths_in(file)}
        # A crate's root only hands on names, such as that of the system's own module.
        graph[module] = imported - {module, ()}
    return graph


def shortest_circle(graph: Graph, start: Module) -> list[Module]:
    routes = [[start]]
    seen = {start}
    for route in routes:
        for imported in sorted(graph.get(route[-1], ())):
            if imported == start:
                return route
            if imported not in seen:
                seen.add(imported)
                routes.append([*route, imported])
    return []


def main() -> int:
    circles = {}
    for root in [Path("src"), *Path("crates").glob("*/src")]:
        graph = imports_of(root)
        for module in sorted(graph):
            if circle := shortest_circle(graph, module):
                circles[root, frozenset(circle)] = " -> ".join("::".join(step) for step in [*circle, module])
    for (root, _), text in circles.items():
        print(f"{root}: {text}")
    return 1 if circles else 0


if __name__ == "__main__":
    sys.exit(main())
