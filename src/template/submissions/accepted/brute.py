# en: The reference: it gives the answers. Slow and obviously right is best.
# pt: A referência: é ela que dá as respostas. Lenta e obviamente certa é o ideal.
from itertools import accumulate

n: int = int(input())
a: list[int] = [int(word) for word in input().split()]
print(max(max(accumulate(a[start:])) for start in range(n)))
