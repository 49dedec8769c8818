# Rotates the pile the wrong way.
# verdict: wrong_answer
# smallest: 9 bytes
# cause: wrong order
import sys
from collections import deque

pile: deque[str] = deque()
for name in reversed(sys.stdin.read().split()[1:]):
    pile.appendleft(name)
    pile.rotate(1 - len(name))
print("\n".join(pile))
