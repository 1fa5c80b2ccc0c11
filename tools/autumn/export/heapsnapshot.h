// The format that the Memory panel of Chromium's DevTools loads. See docs/viewing.md.
#ifndef AUTUMN_TOOLS_EXPORT_HEAPSNAPSHOT_H
#define AUTUMN_TOOLS_EXPORT_HEAPSNAPSHOT_H

#include "inspect/graph.h"

// It fails with a message, and leaves the path as it was.
void export_heapsnapshot(const Graph *graph, const char *path);

#endif
