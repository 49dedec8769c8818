// Reads the size with %s into one char. The zero after the last size lands in the padding of the
// array of sizes, unless N is a multiple of 16 and there is none: then it erases the first name.
// verdict: wrong_answer
// smallest: 181 bytes
#include <stdio.h>
#include <string.h>

typedef struct {
    char name[40], colour[9], size;
} Shirt;

static int compare(const Shirt *a, const Shirt *b) {
    if (strcmp(a->colour, b->colour)) return strcmp(a->colour, b->colour);
    if (a->size != b->size) return b->size - a->size;
    return strcmp(a->name, b->name);
}

int main(void) {
    static Shirt shirts[60];
    int count, classes = 0;
    while (scanf("%d", &count) == 1 && count > 0) {
        static _Alignas(16) char frame[64 + 60 * 40];
        char *sizes = frame, (*names)[40] = (void *)(frame + (count + 15) / 16 * 16);
        for (int i = 0; i < count; i++) scanf(" %[^\n] %s %s", names[i], shirts[i].colour, &sizes[i]);
        for (int i = 0; i < count; i++) {
            strcpy(shirts[i].name, names[i]);
            shirts[i].size = sizes[i];
        }
        for (int gap = count / 2; gap > 0; gap /= 2)
            for (int i = gap; i < count; i++)
                for (int j = i; j >= gap && compare(&shirts[j - gap], &shirts[j]) > 0; j -= gap) {
                    Shirt held = shirts[j];
                    shirts[j] = shirts[j - gap];
                    shirts[j - gap] = held;
                }
        if (classes++) printf("\n");
        for (int i = 0; i < count; i++) printf("%s %c %s\n", shirts[i].colour, shirts[i].size, shirts[i].name);
    }
    return 0;
}
