#include "common/tree.h"

#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

const char *tree_prefix(void) {
    static const char *prefix;
    if (!prefix) {
        char *executable = realpath("/proc/self/exe", NULL);
        if (!executable) fail("cannot find this program through /proc: %s", strerror(errno));
        char *folder = dirname(executable);
        prefix = dirname(text_ends_with(folder, "/lib/autumn") ? dirname(folder) : folder);
    }
    return prefix;
}

char *tree_path(const char *relative) { return text_format("%s/%s", tree_prefix(), relative); }
