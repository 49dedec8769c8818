/* Runs a C or C++ program as many of its mutants, forking it for each. batch.rs has the protocol.
 * Where GABARITO_MUTANTS is a list of numbers, it is one ordinary run with those mutants. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "gabarito_recorder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MUTANTS = 4096 };

char gabarito_chosen[MAX_MUTANTS];

static void choose(const char *numbers) {
    for (char *end;; numbers = end) {
        long number = strtol(numbers, &end, 10);
        if (end == numbers || number < 0 || number >= MAX_MUTANTS) return;
        gabarito_chosen[number] = 1;
    }
}

/* Shared with the driver, which reads it once the run is over. */
static long long *steps_taken;

__attribute__((destructor)) static void tell_steps(void) {
    if (steps_taken) *steps_taken = gabarito_steps;
    else fprintf(stderr, "\ngabarito steps %ld\n", (long)gabarito_steps);
}

#ifdef _WIN32
static void serve(void) { _Exit(1); }
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CRASHED = 98, MAX_MICROSECONDS = 500000 };

/* Puts a new file with no name at a descriptor. */
static void replace_with_file(int descriptor) {
    int file = open("gabarito.stream", O_RDWR | O_CREAT | O_EXCL, 0600);
    if (file < 0 || unlink("gabarito.stream") || dup2(file, descriptor) < 0) _exit(1);
    close(file);
}

static void copy(int to, int from, off_t position, long length) {
    char buffer[4096];
    for (ssize_t got; length > 0; length -= got, position += got) {
        got = pread(from, buffer, length < 4096 ? (size_t)length : sizeof buffer, position);
        if (got <= 0 || write(to, buffer, (size_t)got) != got) _exit(1);
    }
}

static void empty(int file) {
    if (ftruncate(file, 0) || lseek(file, 0, SEEK_SET)) _exit(1);
}

static void report(int results, int status, long max_bytes) {
    char line[64];
    long length = (long)lseek(1, 0, SEEK_END);
    int code = WIFEXITED(status) && length <= max_bytes ? WEXITSTATUS(status) : (int)CRASHED;
    if (length > max_bytes) length = 0;
    int size = snprintf(line, sizeof line, "%d %lld %ld\n", code, *steps_taken, length);
    if (write(results, line, (size_t)size) != size) _exit(1);
    copy(results, 1, 0, length);
}

/* Returns only in a child. */
static void serve(void) {
    int jobs = dup(0), results = dup(1);
    replace_with_file(0);
    replace_with_file(1);
    steps_taken = (long long *)mmap(NULL, sizeof *steps_taken, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    for (off_t position = 0;;) {
        char line[128] = "", *rest;
        if (pread(jobs, line, sizeof line - 1, position) <= 0) _exit(0);
        line[strcspn(line, "\n")] = 0;
        position += (off_t)strlen(line) + 1;
        long length = strtol(line, &rest, 10);
        gabarito_max_steps = strtol(rest, &rest, 10);
        long max_bytes = strtol(rest, &rest, 10);
        empty(0);
        empty(1);
        copy(0, jobs, position, length);
        lseek(0, 0, SEEK_SET);
        position += length;
        *steps_taken = 0;
        pid_t child = fork();
        if (child == 0) {
            struct itimerval limit = {{0, 0}, {0, MAX_MICROSECONDS}};
            setitimer(ITIMER_PROF, &limit, NULL);
            choose(rest);
            return;
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
        report(results, status, max_bytes);
    }
}
#endif

__attribute__((constructor(102))) static void start(void) {
    const char *chosen = getenv("GABARITO_MUTANTS");
    if (chosen && strcmp(chosen, "batch") == 0) serve();
    else if (chosen) choose(chosen);
}
