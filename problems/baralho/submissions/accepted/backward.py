import sys
from collections import deque

pile: deque[str] = deque()
for name in reversed(sys.stdin.read().split()[1:]):
    pile.appendleft(name)
    pile.rotate(len(name) - 1)
print("\n".join(pile))
