// Orders the sizes by their letters.
// verdict: wrong_answer
// smallest: 26 bytes
// cause: comes before
#include <stdio.h>
#include <string.h>

typedef struct {
    char name[40], colour[9], size;
} Shirt;

static int compare(const Shirt *a, const Shirt *b) {
    if (strcmp(a->colour, b->colour)) return strcmp(a->colour, b->colour);
    if (a->size != b->size) return a->size - b->size;
    return strcmp(a->name, b->name);
}

int main(void) {
    static Shirt shirts[60];
    int count, classes = 0;
    while (scanf("%d", &count) == 1 && count > 0) {
        for (int i = 0; i < count; i++) scanf(" %[^\n] %s %c", shirts[i].name, shirts[i].colour, &shirts[i].size);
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
