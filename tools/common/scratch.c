#include "common/scratch.h"

#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPEN_FOLDERS = 16 };

static char *folder;

const char *scratch_create(void) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = P_tmpdir;
    const char *absolute = realpath(parent, NULL);
    folder = absolute ? mkdtemp(text_format("%s/autumn-XXXXXX", absolute)) : NULL;
    if (!folder)
        fail("cannot make a folder in '%s': %s; set TMPDIR to another place", parent,
             strerror(errno));
    atexit(scratch_remove);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    if (remove(path) != 0)
        fprintf(stderr, "%s: warning: cannot remove '%s': %s\n", program_invocation_short_name,
                path, strerror(errno));
    return 0;
}

void scratch_remove(void) {
    if (folder) nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    folder = NULL;
}
