/* Linked into C and C++ programs on Windows, so that they read, print and report as on a judge. */
#include <fcntl.h>
#include <io.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No CR is added to a line's end, Ctrl-Z ends nothing, and positions count bytes. */
__attribute__((constructor(101))) static void use_bytes(void) {
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
}

/* Here fflush(stdin) would throw away input that a judge keeps. */
int __real_fflush(FILE *stream);
int __wrap_fflush(FILE *stream) { return stream == stdin ? 0 : __real_fflush(stream); }

/* These would wait for a keyboard. */
int __wrap_getch(void) { return getchar(); }
int __wrap_getche(void) { return getchar(); }

/* A judge has no language's locale, so there a decimal point stays a point. "" asks for the user's own. */
char *__real_setlocale(int category, const char *name);
char *__wrap_setlocale(int category, const char *name) {
    if (!name) return __real_setlocale(category, NULL);
    int is_plain = !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") || !strncmp(name, "C.", 2);
    return is_plain ? __real_setlocale(category, "C") : NULL;
}

/* What GCC tells of a failed check. The reports are in the words that sanitizer.rs reads. */
struct gabarito_type {
    uint16_t kind, width_and_sign;
    char name[1];
};
struct gabarito_check {
    const char *file;
    uint32_t line, column;
    const struct gabarito_type *type, *index_type;
};

static long long value(const struct gabarito_type *type, void *given) {
    unsigned bits = 1u << (type->width_and_sign >> 1);
    if (bits > 8 * sizeof given) return *(long long *)given;
    return bits == 64 ? (long long)(intptr_t)given : (long long)(int32_t)(intptr_t)given;
}

/* Each place is reported once. */
static int begin_report(struct gabarito_check *check) {
    if (check->column == UINT32_MAX) return 0;
    fprintf(stderr, "%s:%u:%u: runtime error: ", check->file, check->line, check->column);
    check->column = UINT32_MAX;
    return 1;
}

static void overflow(void *data, void *left, char sign, void *right) {
    struct gabarito_check *check = (struct gabarito_check *)data;
    if (!begin_report(check)) return;
    if (sign == '/' && value(check->type, right) == 0)
        fputs("division by zero\n", stderr);
    else
        fprintf(stderr, "signed integer overflow: %lld %c %lld cannot be represented in type %s\n",
                value(check->type, left), sign, value(check->type, right), check->type->name);
    __real_fflush(stderr);
}

/* GCC's versions declare these in different ways, so they get their names only in the assembler. */
#define QUOTED(text) #text
#define SYMBOL(prefix, name) __asm__(QUOTED(prefix) "__ubsan_handle_" #name)
#define HANDLER(name, ...)                                                  \
    void gabarito_##name(__VA_ARGS__) SYMBOL(__USER_LABEL_PREFIX__, name); \
    void gabarito_##name(__VA_ARGS__)

HANDLER(add_overflow, void *data, void *left, void *right) { overflow(data, left, '+', right); }
HANDLER(sub_overflow, void *data, void *left, void *right) { overflow(data, left, '-', right); }
HANDLER(mul_overflow, void *data, void *left, void *right) { overflow(data, left, '*', right); }
HANDLER(divrem_overflow, void *data, void *left, void *right) { overflow(data, left, '/', right); }
HANDLER(negate_overflow, void *data, void *right) {
    static long long zero;
    int is_wide = (1u << (((struct gabarito_check *)data)->type->width_and_sign >> 1)) > 8 * sizeof data;
    overflow(data, is_wide ? &zero : NULL, '-', right);
}

HANDLER(out_of_bounds, void *data, void *index) {
    struct gabarito_check *check = (struct gabarito_check *)data;
    if (!begin_report(check)) return;
    fprintf(stderr, "index %lld out of bounds for type %s\n", value(check->index_type, index), check->type->name);
    __real_fflush(stderr);
}

uintptr_t __stack_chk_guard = 0x5A17C3E9;

void __stack_chk_fail(void) {
    fputs("*** stack smashing detected ***\n", stderr);
    abort();
}
