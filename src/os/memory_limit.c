#include "os/memory_limit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static bool read_limit(const char *folder, const char *name, size_t *limit) {
    char path[PATH_MAX], text[32], *end;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return false;
    bool has_text = fscanf(file, "%31s", text) == 1;
    fclose(file);
    if (!has_text) return false;
    if (strcmp(text, "max") == 0) return *limit = SIZE_MAX, true;
    *limit = strtoull(text, &end, 10);
    return !*end;
}

bool memory_limit_in(const char *folder, size_t *limit) {
    return read_limit(folder, "memory.max", limit) ||
           read_limit(folder, "memory.limit_in_bytes", limit);
}

// A container may see its own group as the root, and so lack the deeper folders.
static size_t limit_of_group(const char *root, char *group) {
    size_t lowest = SIZE_MAX, limit;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        snprintf(folder, sizeof folder, "%s%s", root, group);
        if (memory_limit_in(folder, &limit)) lowest = smaller(lowest, limit);
    }
    return lowest;
}

// Stacks, libraries and the C library's arenas take address space that they never fill.
static size_t usable_share(int resource) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    return limit.rlim_cur == RLIM_INFINITY ? SIZE_MAX : limit.rlim_cur / 4 * 3;
}

size_t memory_limit_of_process(void) {
    static const char UNIFIED[] = "0::", SEPARATE[] = ":memory:";
    size_t lowest = smaller(usable_share(RLIMIT_AS), usable_share(RLIMIT_DATA));
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups) return lowest;
    for (char line[PATH_MAX], *found; fgets(line, sizeof line, groups);) {
        if (strstr(line, UNIFIED) == line)
            lowest = smaller(lowest, limit_of_group("/sys/fs/cgroup", line + strlen(UNIFIED)));
        else if ((found = strstr(line, SEPARATE)))
            lowest =
                smaller(lowest, limit_of_group("/sys/fs/cgroup/memory", found + strlen(SEPARATE)));
    }
    fclose(groups);
    return lowest;
}
