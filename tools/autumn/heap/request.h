// Asks a running process for a snapshot.
#ifndef AUTUMN_TOOLS_HEAP_REQUEST_H
#define AUTUMN_TOOLS_HEAP_REQUEST_H

#include <stdbool.h>
#include <sys/types.h>

// `process` is one that listens, or the `autumn heap listen` that started one. Fails with a
// message, and then leaves the path as it was.
void request_snapshot(pid_t process, const char *path, bool with_strings);

#endif
