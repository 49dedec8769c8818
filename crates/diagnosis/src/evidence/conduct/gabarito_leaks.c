/* Tells, when a program ends, where it allocated a block that it then lost. leaks.rs makes each allocation call
 * gabarito_got. This takes the place of the C library's free, so a block is seen to be freed in whatever way it is.
 * As for Valgrind, a block that a global variable still leads to is not lost. It needs glibc. */
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#define NO_THROW noexcept
#else
#define NO_THROW
#endif

void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);
size_t malloc_usable_size(void *block);
extern char __data_start[], _end[];

/* `new T[n]` may keep n in this many bytes before the first item, or in twice as many. */
#define COOKIE 8
#define SLOTS (1 << 20)

struct block {
    char *start;
    /* From 1. It is 0 once the block is freed, or is known not to be lost. */
    int place;
};

static struct block *blocks;
static size_t used_slots;
static int has_called_exit;

static struct block *slot_of(const char *start) {
    size_t at = ((size_t)start >> 3) % SLOTS;
    while (blocks[at].start && blocks[at].start != start) at = (at + 1) % SLOTS;
    return &blocks[at];
}

static int is_full(void) { return used_slots >= SLOTS / 2; }

void *gabarito_got(void *block, int place) {
    struct block *slot;
    if (!blocks) blocks = (struct block *)__libc_calloc(SLOTS, sizeof *blocks);
    if (!block || !blocks || is_full()) return block;
    slot = slot_of((char *)block);
    used_slots += !slot->start;
    slot->start = (char *)block;
    slot->place = place + 1;
    return block;
}

/* The functions that are still running then may hold any block. */
int gabarito_exits(int code) {
    has_called_exit = 1;
    return code;
}

static void forget(void *block) {
    int offset;
    if (!block || !blocks) return;
    for (offset = 0; offset <= 2 * COOKIE; offset += COOKIE) slot_of((char *)block + offset)->place = 0;
}

void free(void *block) NO_THROW {
    forget(block);
    __libc_free(block);
}

void *realloc(void *block, size_t size) NO_THROW {
    void *moved = __libc_realloc(block, size);
    if (moved || !size) forget(block);
    return moved;
}

/* Takes off the list each block that this memory points at, and adds it to those that are still to be searched. */
static void search(char *start, char *end, char **pending, size_t *count) {
    char **word;
    for (word = (char **)start; (char *)(word + 1) <= end; word++) {
        struct block *slot = *word ? slot_of(*word) : NULL;
        if (slot && slot->place) {
            slot->place = 0;
            pending[(*count)++] = *word;
        }
    }
}

static void drop_reachable(void) {
    char **pending = (char **)__libc_calloc(SLOTS, sizeof *pending);
    size_t count = 0;
    search(__data_start, _end, pending, &count);
    while (count) {
        char *start = pending[--count];
        /* The C library's own blocks start at a multiple of 16. */
        char *whole = start - (size_t)start % (2 * COOKIE);
        search(start, whole + malloc_usable_size(whole), pending, &count);
    }
}

__attribute__((destructor(101))) static void report(void) {
    int first = 0;
    size_t at;
    if (is_full() || has_called_exit) return;
    if (blocks) drop_reachable();
    for (at = 0; blocks && at < SLOTS; at++) {
        if (blocks[at].place && (!first || blocks[at].place < first)) first = blocks[at].place;
    }
    if (first) {
        fprintf(stderr, "\ngabarito-saw %d\n", first - 1);
    } else {
        fprintf(stderr, "\ngabarito-saw nothing\n");
    }
}

#ifdef __cplusplus
}
#endif
