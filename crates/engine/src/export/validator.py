#!/usr/bin/env python3
"""An input validator that gabarito wrote from an input.format file. Exits with 42 for a valid input."""

from __future__ import annotations

import copy
import json
import re
import sys
from fractions import Fraction
from typing import Any, Union

FORMAT: dict[str, Any] = json.loads("@FORMAT@")
Node = Any
Number = Union[int, Fraction]


class Invalid(Exception):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise Invalid(what)


def read_number(word: str, places: int, allows_fewer: bool = False) -> Number | None:
    if allows_fewer:
        places = min(places, len(word.partition(".")[2]))
    if not re.fullmatch(r"-?(0|[1-9][0-9]*)" + (rf"\.[0-9]{{{places}}}" if places else ""), word):
        return None
    number = Fraction(word) if places else int(word)
    return None if number == 0 and word.startswith("-") else number


class Reader:
    def __init__(self, text: str) -> None:
        require(text.endswith("\n") or not text, "no final newline")
        self.lines = text.split("\n")[:-1]
        self.next = 0
        self.values: dict[int, Number] = {}
        self.totals: dict[int, Number] = {}
        self.seen: dict[tuple[int, int], set[str]] = {}
        self.last: dict[tuple[int, int], tuple[Number, str]] = {}
        self.scopes = 0

    def value(self, node: Node) -> Number:
        if "Number" in node:
            units, places = node["Number"]["units"], node["Number"]["places"]
            return Fraction(units, 10**places) if places else int(units)
        if "Variable" in node:
            return self.values[node["Variable"]]
        operator, left, right = node["Apply"]
        a, b = self.value(left), self.value(right)
        if operator == "%":
            return a % max(b, -b)
        if operator in "/^":
            return a // b if operator == "/" else Fraction(a) ** int(b)
        return {"+": a + b, "-": a - b, "*": a * b, "<": min(a, b), ">": max(a, b)}[str(operator)]

    def holds(self, condition: Node) -> bool:
        def compare(left: Node, sign: str, right: Node) -> bool:
            a, b = self.value(left), self.value(right)
            return {"==": a == b, "!=": a != b, "<=": a <= b, ">=": a >= b, "<": a < b, ">": a > b}[sign]

        return any(all(compare(*parts) for parts in comparisons) for comparisons in condition["alternatives"])

    def count(self, node: Node) -> int:
        count = self.value(node) // 1
        require(count >= 0, "a negative count")
        return count

    def regex(self, node: Node) -> str:
        ((kind, parts),) = node.items()
        if kind == "Class":
            return "[" + "".join(f"{re.escape(low)}-{re.escape(high)}" for low, high in parts) + "]"
        if kind == "Repeat":
            most = "" if parts[2] is None else self.count(parts[2])
            return f"(?:{self.regex(parts[0])}){{{self.count(parts[1])},{most}}}"
        return "(?:" + ("|" if kind == "Either" else "").join(map(self.regex, parts)) + ")"

    def line(self) -> str:
        require(self.next < len(self.lines), "the input ends too early")
        self.next += 1
        return self.lines[self.next - 1]

    def new_scope(self) -> int:
        self.scopes += 1
        return self.scopes

    def block(self, block: Node, scope: int) -> None:
        for statement in block:
            ((kind, node),) = statement["kind"].items()
            if kind == "Line":
                self.items(node, self.line().split(" "), scope)
            elif kind == "Repeat":
                self.repeat(node, self.new_scope())
            elif kind == "Graph":
                self.graph(node, self.new_scope())
            elif kind == "If":
                self.block(node[1] if self.holds(node[0]) else node[2], scope)
            elif kind == "Require":
                require(self.holds(node), f"{node['source']} does not hold")
            else:
                require(any(self.attempt(option, scope) for option in node), "no alternative fits")

    def attempt(self, block: Node, scope: int) -> bool:
        before = (self.next, dict(self.values), dict(self.totals), copy.deepcopy(self.seen), dict(self.last))
        try:
            self.block(block, scope)
        except Invalid:
            self.next, self.values, self.totals, self.seen, self.last = before
            return False
        return True

    def repeat(self, node: Node, scope: int) -> None:
        until, least = node["until"], self.count(node["least"])
        sentinel = until["Sentinel"] if isinstance(until, dict) else None
        rounds: set[tuple[str, ...]] = set()
        for number in range(len(self.lines) + least if node["most"] is None else self.count(node["most"])):
            first = self.next
            if node["index"] is not None:
                self.values[node["index"]] = number + 1
            if number >= least and until == "Misfit":
                if not self.attempt(node["body"], scope) or self.next == first:
                    break
            elif number >= least and self.lines[first : first + 1] in ([], [sentinel]):
                break
            else:
                self.block(node["body"], scope)
            if node["distinct"]:
                require(tuple(self.lines[first : self.next]) not in rounds, "a repeated line")
                rounds.add(tuple(self.lines[first : self.next]))
        require(sentinel is None or self.line() == sentinel, "no sentinel")

    def graph(self, node: Node, scope: int) -> None:
        size, count = self.count(node["vertices"]), self.count(node["edges"])
        neighbours: dict[int, set[int]] = {vertex: set() for vertex in range(node["first"], node["first"] + size)}
        following: dict[int, set[int]] = {vertex: set() for vertex in neighbours}
        for _ in range(count):
            words = self.line().split(" ")
            require(len(words) > 1 and all(read_number(word, 0) in neighbours for word in words[:2]), "a bad vertex")
            a, b = int(words[0]), int(words[1])
            require(a != b and b not in (following if node["directed"] else neighbours)[a], "a loop or repeated edge")
            following[a].add(b)
            neighbours[a].add(b)
            neighbours[b].add(a)
            require(words[2:] != [""], "a trailing space")
            self.items(node["rest"], words[2:], scope)
        unvisited, parts = set(neighbours), 0
        while unvisited:
            parts, reached = parts + 1, [unvisited.pop()]
            for vertex in reached:
                reached.extend(neighbours[vertex] & unvisited)
                unvisited -= neighbours[vertex]
        require(not node["connected"] or parts <= 1, "not connected")
        incoming = {vertex: len(neighbours[vertex] - following[vertex]) for vertex in neighbours}
        free = [vertex for vertex in incoming if incoming[vertex] == 0]
        for vertex in free:
            for other in following[vertex]:
                incoming[other] -= 1
                free.extend([other] if incoming[other] == 0 else [])
        is_one_way = sum(map(len, neighbours.values())) == 2 * count
        is_acyclic = is_one_way and len(free) == size if node["directed"] else count == size - parts
        require(not node["acyclic"] or is_acyclic, "a cycle")

    def items(self, items: Node, words: list[str], scope: int) -> None:
        at = 0
        for item in items:
            is_list = item["count"] is not None
            within = self.new_scope() if is_list else scope
            for _ in range(self.count(item["count"]) if is_list else 1):
                require(at < len(words), "the line ends too early")
                end = len(words) if item is items[-1] and not is_list and "Range" not in item["domain"] else at + 1
                self.word(item, " ".join(words[at:end]), within)
                at = end
        require(at == len(words) or (at == 0 and words == [""]), "the line goes on")

    def word(self, item: Node, word: str, scope: int) -> None:
        ((kind, domain),) = item["domain"].items()
        number, variable = None, item["variable"]
        if kind == "Range":
            number = read_number(word, domain["places"], domain["allows_fewer"])
            fits = number is not None and self.value(domain["low"]) <= number <= self.value(domain["high"])
        elif kind == "Choice":
            fits = word in domain
            number = read_number(word, 0) if all(read_number(choice, 0) is not None for choice in domain) else None
        else:
            least, most = map(self.count, domain["length"]) if domain["length"] else (0, len(word))
            fits = least <= len(word) <= most and re.fullmatch(self.regex(domain["pattern"]), word) is not None
        require(fits, f"expected {item['source']}")
        self.values[variable] = number if number is not None else domain.index(word) if kind == "Choice" else len(word)
        bound = FORMAT["variables"][variable]["most_in_total"]
        if bound is not None:
            self.totals[variable] = self.totals.get(variable, 0) + (len(word) if number is None else number)
            require(self.totals[variable] <= self.value(bound), "the sum is too large")
        if item["sorted"]:
            order = (number or 0, word)
            require(self.last.get((variable, scope), order) <= order, "out of order")
            self.last[variable, scope] = order
        if item["distinct"]:
            seen = self.seen.setdefault((variable, -1 if item["distinct"] == "Everywhere" else scope), set())
            require(word not in seen, "a repeated value")
            seen.add(word)


def main() -> int:
    reader = None
    try:
        reader = Reader(sys.stdin.buffer.read().decode("utf-8", "replace"))
        reader.block(FORMAT["body"], 0)
        require(reader.next == len(reader.lines), "expected the end of the input")
    except Invalid as reason:
        print(f"line {reader.next if reader else 1}: {reason}", file=sys.stderr)
        return 43
    return 42


sys.exit(main())
