// Forgets the room for the zero after a name of 100 letters.
// verdict: wrong_answer
// smallest: 105 bytes
#include <stdio.h>
#include <string.h>

static char pile[300][101];

int main(void) {
    int count, at = 0;
    char name[101];
    scanf("%d", &count);
    for (int card = 0; card < count; card++) {
        scanf("%99s", name);
        int moves = (strlen(name) - 1) % (count - card);
        while (pile[at][0] || moves-- > 0) at = (at + 1) % count;
        strcpy(pile[at], name);
    }
    for (int place = 0; place < count; place++) puts(pile[place]);
    return 0;
}
