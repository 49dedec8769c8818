// en: Passes the example, and is wrong. Let `gabarito check` show you where.
// pt: Passa no exemplo, mas está errada. Deixe o `gabarito check` mostrar onde.
#include <stdio.h>

int main(void) {
    int n, value, sum = 0, best = 0;
    scanf("%d", &n);
    while (n-- > 0 && scanf("%d", &value) == 1) {
        sum = sum > 0 ? sum + value : value;
        if (sum > best) best = sum;
    }
    printf("%d\n", best);
    return 0;
}
