# Prints equal shirts once.
# verdict: wrong_answer
# smallest: 26 bytes
# cause: missing
lists: list[str] = []
while count := int(input()):
    shirts: list[tuple[str, int, str, str]] = []
    for _ in range(count):
        name = input().strip()
        colour, size = input().split()
        shirts.append((colour, "PMG".index(size), name.lower().replace(" ", ""), f"{colour} {size} {name}"))
    for gap in (23, 10, 4, 1):
        for at in range(gap, count):
            while at >= gap and shirts[at] < shirts[at - gap]:
                shirts[at], shirts[at - gap] = shirts[at - gap], shirts[at]
                at -= gap
    lists.append("\n".join(dict.fromkeys(shirt[-1] for shirt in shirts)))
print("\n\n".join(lists))
