/* Loaded into gabarito, this refuses the first few renames of each file or folder, as an antivirus makes Windows do. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

enum { REFUSALS = 4 };

int rename(const char *from, const char *to) {
    static _Thread_local char held[4096];
    static _Thread_local int refused;
    if (strcmp(held, from)) {
        snprintf(held, sizeof held, "%s", from);
        refused = 0;
    }
    if (refused++ < REFUSALS) {
        errno = EACCES;
        return -1;
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
