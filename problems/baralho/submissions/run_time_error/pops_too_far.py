# Takes one card more than the pile has.
# verdict: runtime_error
# smallest: 6 bytes
# cause: IndexError
import sys
from collections import deque

pile: deque[str] = deque()
for name in reversed(sys.stdin.read().split()[1:]):
    pile.appendleft(name)
    pile.rotate(len(name) - 1)
for _ in range(len(pile) + 1):
    print(pile.popleft())
