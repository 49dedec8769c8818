/* Loaded before a compiled program starts, this forks it for each input. warm.rs has the protocol.
 * It uses neither stdio nor malloc, so that each child finds both as a new process would. */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static int nameless_file(void) {
    int file = open("warm", O_RDWR | O_CREAT | O_EXCL, 0600);
    if (file < 0 || unlink("warm")) _exit(1);
    return file;
}

static void copy(int to, int from, off_t *position, off_t length) {
    for (ssize_t sent; length > 0; length -= sent)
        if ((sent = sendfile(to, from, position, (size_t)length)) <= 0) _exit(1);
}

static void empty(int file) {
    if (ftruncate(file, 0) || lseek(file, 0, SEEK_SET)) _exit(1);
}

/* "." and ".." take 24 bytes each. */
static int has_left_files(int folder) {
    char entries[512];
    return lseek(folder, 0, SEEK_SET) || getdents64(folder, entries, sizeof entries) > 48;
}

__attribute__((constructor)) static void serve(void) {
    char *settings = getenv("GABARITO_WARM"), line[32], *end;
    if (!settings) return;
    long milliseconds = strtol(settings, &end, 10), kibibytes = strtol(end, NULL, 10);
    unsetenv("GABARITO_WARM");
    unsetenv("LD_PRELOAD");
    int input = nameless_file(), output = nameless_file(), folder = open(".", O_RDONLY | O_DIRECTORY);
    for (off_t position = 0;;) {
        ssize_t got = pread(0, line, sizeof line - 1, position);
        if (got <= 0) _exit(0);
        line[got] = 0;
        off_t length = strtol(line, &end, 10);
        position += end - line + 1;
        empty(input);
        empty(output);
        copy(input, 0, &position, length);
        lseek(input, 0, SEEK_SET);
        pid_t child = fork();
        if (child == 0) {
            struct itimerval limit = {{0, 0}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
            setitimer(ITIMER_PROF, &limit, NULL);
            dup2(input, 0);
            dup2(output, 1);
            close(input);
            close(output);
            close(folder);
            return;
        }
        int status;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status || usage.ru_maxrss > kibibytes) _exit(0);
        if (has_left_files(folder)) _exit(0);
        off_t start = 0, printed = lseek(output, 0, SEEK_END);
        if (write(1, line, (size_t)snprintf(line, sizeof line, "%lld\n", (long long)printed)) < 0) _exit(1);
        copy(1, output, &start, printed);
    }
}
