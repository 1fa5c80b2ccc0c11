// A process that ends by _exit or a signal writes no snapshot. So that `autumn` can miss it, each
// one first leaves a link from its id to its name in the folder that AUTUMN_ANNOUNCE names.
#include "os/system.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor)) static void announce(void) {
    const char *folder = secure_getenv("AUTUMN_ANNOUNCE");
    char link[PATH_MAX];
    if (!folder || !*folder || snprintf(link, sizeof link, "%s/%d", folder, getpid()) >= PATH_MAX)
        return;
    KEEP_ERRNO;
    // After an exec the link is there already. The folder is gone if `autumn` has not waited.
    (void)!symlink(*program_invocation_name ? program_invocation_name : "?", link);
}
