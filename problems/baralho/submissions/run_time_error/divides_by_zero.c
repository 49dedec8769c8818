// Counts the remaining cards one too few on the last card.
// verdict: runtime_error
// smallest: 6 bytes
// cause: SIGFPE
#include <stdio.h>
#include <string.h>

static char pile[300][101];

int main(void) {
    int count, at = 0;
    volatile int zero = 0;
    char name[101];
    scanf("%d", &count);
    for (int card = 0; card < count; card++) {
        scanf("%100s", name);
        int moves = (strlen(name) - 1) % (count - card > 1 ? count - card : zero);
        while (pile[at][0] || moves-- > 0) at = (at + 1) % count;
        strcpy(pile[at], name);
    }
    for (int place = 0; place < count; place++) puts(pile[place]);
    return 0;
}
