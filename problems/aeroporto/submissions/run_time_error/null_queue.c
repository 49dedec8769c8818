// Has no letter for the west, and follows the null pointer.
// verdict: runtime_error
// smallest: 7 bytes
// cause: null_queue.c:17
#include <stdio.h>
#include <string.h>

static char planes[4][150000][12];

int main(void) {
    const char *order = "NSLW";
    int count[4] = {0}, current = 0, longest = 0, landed = 0;
    char word[12];
    while (scanf("%11s", word) == 1 && word[0] != '0') {
        if (word[0] != 'B') {
            const char *volatile found = strchr(order, word[0]);
            current = *found ? found - order : 0;
            continue;
        }
        strcpy(planes[current][count[current]++], word);
        if (count[current] > longest) longest = count[current];
    }
    for (int round = 0; round < longest; round++)
        for (int queue = 0; queue < 4; queue++)
            if (round < count[queue]) printf("%s%s", landed++ ? " " : "", planes[queue][round]);
    printf("\n");
    return 0;
}
