#include "inspect/graph.h"
#include "os/report.h"

void graph_out_of_memory(size_t size) {
    fatal("out of memory: the heap graph needs %zu bytes", size);
}
