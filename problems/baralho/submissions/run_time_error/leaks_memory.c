// Copies the pile in a loop that asks for a gigabyte.
// verdict: memory_limit
// smallest: 6 bytes
// cause: MB of memory
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char pile[300][101];

int main(void) {
    int count, at = 0;
    char name[101];
    scanf("%d", &count);
    for (int card = 0; card < count; card++) {
        scanf("%100s", name);
        int moves = (strlen(name) - 1) % (count - card);
        while (pile[at][0] || moves-- > 0) at = (at + 1) % count;
        strcpy(pile[at], name);
    }
    for (int copy = 0; copy < 1024; copy++) {
        char *volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
    }
    for (int place = 0; place < count; place++) puts(pile[place]);
    return 0;
}
