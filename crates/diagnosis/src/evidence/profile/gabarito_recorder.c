/* Records a run of a C or C++ program. records.rs describes the records, and settings.rs the settings. */
#include "gabarito_recorder.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SITES = 20000, MAX_RECORDS = 50000, MAX_DEPTH = 100000, STEPS_PER_CALL = 30 };

long long gabarito_steps, gabarito_max_steps;

static struct {
    long long count, latest;
    char has_reported;
} sites[MAX_SITES];
static FILE *trace;
static long long watched_byte, fill_byte, fill_site, stays_inside;
static long printed, consumed;
static int current = -1, highest, depth, records;

static long long setting(const char *name, long long usual) {
    const char *text = getenv(name);
    return text ? strtoll(text, NULL, 10) : usual;
}

static void finish(const char *how) {
    if (trace) {
        for (int site = 0; site <= highest; site++)
            if (sites[site].count) fprintf(trace, "count %d %lld %lld\n", site, sites[site].count, sites[site].latest);
        fprintf(trace, "%s %d %lld %ld\n", how, current, gabarito_steps, ftell(stdin));
        fclose(trace);
        trace = NULL;
    }
}

static void stop(const char *why) {
    finish(why);
    fflush(stdout);
    _Exit(99);
}

static void on_crash(int number) {
    signal(number, SIG_DFL);
    finish("crashed");
#ifdef _WIN32
    /* There, raise ends every signal with the same exit code. */
    if (number == SIGSEGV) _Exit((int)0xC0000005);
    if (number == SIGFPE) _Exit((int)0xC0000094);
    if (number == SIGILL) _Exit((int)0xC000001D);
#endif
    raise(number);
}

__attribute__((destructor)) static void on_end(void) { finish("ended"); }

__attribute__((constructor(101))) static void on_start(void) {
    gabarito_max_steps = setting("GABARITO_STEPS", 0);
    watched_byte = setting("GABARITO_BYTE", 0);
    fill_byte = setting("GABARITO_FILL", 0);
    fill_site = setting("GABARITO_FILL_SITE", -1);
    stays_inside = setting("GABARITO_STAY_INSIDE", 0);
    if (getenv("GABARITO_MUTANTS")) return;
    trace = fopen("gabarito.trace", "w");
    signal(SIGSEGV, on_crash);
    signal(SIGFPE, on_crash);
    signal(SIGABRT, on_crash);
    signal(SIGILL, on_crash);
}

static void count(int site) {
    sites[site].count++;
    if (printed <= watched_byte) sites[site].latest = gabarito_steps;
    if (site > highest) highest = site;
}

/* A defect is reported once for each site. */
static void defect(const char *kind, int site, long long a, long long b) {
    if (trace && !sites[site].has_reported) fprintf(trace, "%s %d %lld %lld\n", kind, site, a, b);
    sites[site].has_reported = 1;
}

void gabarito_step(int site) {
    current = site;
    if (++gabarito_steps > gabarito_max_steps) stop("out-of-steps");
    count(site);
}

void gabarito_at(int site) { current = site; }

void gabarito_end(int site) { count(site); }

int gabarito_enter(void) {
    if (++depth > MAX_DEPTH) stop("too-deep");
    return current;
}

void gabarito_leave(const int *caller) {
    depth--;
    if (*caller >= 0) current = *caller;
}

void gabarito_before(void) {
    gabarito_steps += STEPS_PER_CALL;
    printed = ftell(stdout);
    consumed = ftell(stdin);
}

void gabarito_printed(int site) {
    long end = ftell(stdout);
    count(site);
    if (trace && end > printed && records++ < MAX_RECORDS) fprintf(trace, "print %d %ld %ld\n", site, printed, end);
    printed = end;
}

void gabarito_read(int site, int result) {
    count(site);
    if (trace && records++ < MAX_RECORDS) fprintf(trace, "read %d %ld %ld %d\n", site, consumed, ftell(stdin), result);
}

/* A fill of 1 makes the number 1, and any other is repeated in every byte. */
void gabarito_fill(int site, void *memory, size_t size) {
    int byte = fill_site < 0 || fill_site == site ? (int)fill_byte : 0;
    memset(memory, byte == 1 ? 0 : byte, size);
    if (byte == 1 && size) *(char *)memory = 1;
    gabarito_steps += (long long)(size / 256);
    count(site);
}

void *gabarito_malloc(int site, size_t size) {
    void *memory = malloc(size);
    if (memory) gabarito_fill(site, memory, size < 1 << 20 ? size : 1 << 20);
    return memory;
}

void gabarito_use(int site, const void *memory, size_t size) {
    if (fill_byte <= 1) return;
    for (size_t at = 0; at < size; at++)
        if (((const unsigned char *)memory)[at] != fill_byte) return;
    defect("unset", site, 0, 0);
}

void gabarito_fits(int site, const void *text, size_t size) {
    if (!memchr(text, 0, size)) defect("overfilled", site, 0, (long long)size);
}

long long gabarito_index(int site, long long index, long long length) {
    if (index >= 0 && index < length) return index;
    defect("outside", site, index, length);
    /* What the access destroys may be the recorder's own memory. */
    if (trace && records++ < 10) fflush(trace);
    return stays_inside && length > 0 ? 0 : index;
}

void gabarito_value(int site, double real, long long whole) {
    if (!trace || records++ >= MAX_RECORDS) return;
    fprintf(trace, "value %d %ld ", site, ftell(stdout));
    if (real == (double)whole) fprintf(trace, "%lld\n", whole);
    else fprintf(trace, "%.10g\n", real);
}

int gabarito_truth(int site, int holds) {
    if (trace && records++ < MAX_RECORDS) fprintf(trace, "value %d %ld %s\n", site, ftell(stdout), holds ? "true" : "false");
    return holds;
}
