/* Loaded before a compiled program starts, this forks it for each input. warm.rs has the protocol.
 * It uses neither stdio nor malloc, so that each child finds both as a new process would.
 *
 * What a child cannot find as a new process would is the rubbish on its stack. So each input runs
 * twice, over different rubbish, and a program whose output depends on that is left to ordinary runs.
 * With GABARITO_ONCE set, each runs once, and the inputs take turns between the kinds of rubbish. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* More than the loader and this driver leave rubbish in. Below that, the stack is zeros in any run. */
enum { DIRTY_STACK_BYTES = 32 << 10 };
enum { KINDS_OF_RUBBISH = 2 };
static const char RUBBISH[KINDS_OF_RUBBISH] = {0, 0x55};

static long max_milliseconds, max_kibibytes;
static int runs_of_each_input;

/* The inputs that are left get ordinary runs. */
static _Noreturn void stop(void) { _exit(0); }

static void copy(int to, int from, off_t position, off_t length) {
    for (ssize_t sent; length > 0; length -= sent)
        if ((sent = sendfile(to, from, &position, (size_t)length)) <= 0) stop();
}

/* A nameless file with a part of the driver's own input. It is a new one, since a process that an
 * earlier run left may still write to the last. */
static int new_file(int access, off_t position, off_t length) {
    int written = open("warm", O_RDWR | O_CREAT | O_EXCL, 0600);
    int file = access == O_RDWR ? written : open("warm", access);
    if (written < 0 || file < 0 || unlink("warm")) stop();
    copy(written, 0, position, length);
    if (file != written) close(written);
    return file;
}

/* "." and ".." take 24 bytes each. */
static int has_left_files(void) {
    char entries[512];
    int folder = open(".", O_RDONLY | O_DIRECTORY);
    ssize_t listed = getdents64(folder, entries, sizeof entries);
    close(folder);
    return listed != 48;
}

static long now_in_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static long in_milliseconds(struct timeval time) { return time.tv_sec * 1000 + time.tv_usec / 1000; }

static int has_ended_well(pid_t child) {
    long start = now_in_milliseconds();
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status) return 0;
    if (in_milliseconds(usage.ru_utime) + in_milliseconds(usage.ru_stime) > max_milliseconds) return 0;
    if (now_in_milliseconds() - start > 5 * max_milliseconds) return 0;
    return usage.ru_maxrss <= max_kibibytes && !has_left_files();
}

static int have_same_bytes(int one, int other) {
    static char ones[4096], others[4096];
    for (off_t position = 0;; position += (off_t)sizeof ones) {
        ssize_t got = pread(one, ones, sizeof ones, position);
        if (got < 0 || got != pread(other, others, sizeof others, position)) return 0;
        if (got == 0) return 1;
        if (memcmp(ones, others, (size_t)got)) return 0;
    }
}

static void report(int output) {
    char line[32];
    off_t length = lseek(output, 0, SEEK_END);
    if (write(1, line, (size_t)snprintf(line, sizeof line, "%lld\n", (long long)length)) < 0) stop();
    copy(1, output, 0, length);
}

static void become_the_program(int input, int output) {
    struct itimerval limit = {{0, 0}, {max_milliseconds / 1000, max_milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &limit, NULL);
    dup2(input, 0);
    dup2(output, 1);
    close(input);
    errno = 0;
}

/* Returns only in a child, with the byte to fill its stack with. */
__attribute__((noinline)) static char serve(void) {
    static const char greeting[] = "gabarito warm\n";
    if (write(1, greeting, strlen(greeting)) < 0) stop();
    unsigned runs = 0;
    for (off_t position = 0;;) {
        char line[32] = "", *end;
        if (pread(0, line, sizeof line - 1, position) <= 0) stop();
        off_t length = strtol(line, &end, 10);
        position += end - line + 1;
        int outputs[KINDS_OF_RUBBISH] = {0};
        for (int run = 0; run < runs_of_each_input; run++, runs++) {
            int input = new_file(O_RDONLY, position, length);
            outputs[run] = new_file(O_RDWR, 0, 0);
            pid_t child = fork();
            if (child == 0) {
                become_the_program(input, outputs[run]);
                for (int opened = 0; opened <= run; opened++) close(outputs[opened]);
                return RUBBISH[runs % KINDS_OF_RUBBISH];
            }
            close(input);
            if (!has_ended_well(child)) stop();
        }
        if (runs_of_each_input > 1 && !have_same_bytes(outputs[0], outputs[1])) stop();
        report(outputs[0]);
        for (int run = 0; run < runs_of_each_input; run++) close(outputs[run]);
        position += length;
    }
}

__attribute__((noinline)) static void fill_stack(char byte) {
    char stack[DIRTY_STACK_BYTES];
    memset(stack, byte, sizeof stack);
    /* Keeps the compiler from leaving out a store that nothing reads. */
    __asm__ volatile("" : : "r"(stack) : "memory");
}

__attribute__((constructor)) static void start(void) {
    char *settings = getenv("GABARITO_WARM"), *end;
    if (!settings) return;
    max_milliseconds = strtol(settings, &end, 10);
    max_kibibytes = strtol(end, NULL, 10);
    runs_of_each_input = getenv("GABARITO_ONCE") ? 1 : KINDS_OF_RUBBISH;
    unsetenv("GABARITO_ONCE");
    unsetenv("GABARITO_WARM");
    unsetenv("LD_PRELOAD");
    fill_stack(serve());
}
