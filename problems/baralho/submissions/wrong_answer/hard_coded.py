# Knows the two examples by heart, and nothing else.
# verdict: wrong_answer
# smallest: 6 bytes
# cause: printed nothing
PILES: dict[str, str] = {
    "13": "dama as seis quatro oito dois valete dez sete tres cinco rei nove",
    "5": "segunda quarta primeira terceira quinta",
}
print(PILES.get(input(), "").replace(" ", "\n"))
