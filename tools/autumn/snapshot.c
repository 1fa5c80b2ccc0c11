#include "autumn/snapshot.h"

#include "autumn/catalog.h"
#include "autumn/progress.h"
#include "common/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// About what a small object and its edges take in the file.
enum { BYTES_FOR_A_NODE = 32 };

void graph_out_of_memory(size_t size) {
    progress_clear();
    fail("out of memory: cannot get %zu more bytes", size);
}

const Graph *snapshot_open(const char *path) {
    // A named pipe must be refused, and not waited for.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) fail("cannot open '%s': %s", path, strerror(errno));
    Graph *graph = allocated(malloc(sizeof *graph));
    progress_begin("reading the snapshot", status.st_size / BYTES_FOR_A_NODE);
    const char *fault = graph_open(graph, file);
    progress_clear();
    if (fault) fail("cannot use '%s': %s", path, fault);
    close(file);
    return graph;
}

Symbols *snapshot_symbols(const Graph *graph) {
    static const SnapshotHeader *owner;
    static Symbols *symbols;
    if (owner != graph->header)
        symbols = symbols_open(graph->images, graph->image_count, graph->names);
    owner = graph->header;
    return symbols;
}

static int compare_with_content(const void *node, const void *content) {
    return ASCENDING(*(const Node *)node, ((const Content *)content)->string);
}

const Content *snapshot_content(const Graph *graph, Node node) {
    return bsearch(&node, graph->contents, graph->content_count, sizeof *graph->contents,
                   compare_with_content);
}
