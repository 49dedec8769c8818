# Prints the ids in lower case.
# verdict: wrong_answer
# smallest: 7 bytes
# cause: letter case
import sys

queues: dict[str, list[str]] = {direction: [] for direction in "NSLO"}
current = "N"
for word in sys.stdin.read().split()[:-1]:
    if word in queues:
        current = word
    else:
        queues[current].append(word.lower())
rounds = range(max(len(queue) for queue in queues.values()))
print(*(queue[turn] for turn in rounds for queue in queues.values() if turn < len(queue)))
