// Opens a snapshot file for a command.
#ifndef AUTUMN_TOOLS_SNAPSHOT_H
#define AUTUMN_TOOLS_SNAPSHOT_H

#include "autumn/symbols.h"
#include "inspect/graph.h"

// Fails with a message that names the file and its fault. The graph lasts until exit.
const Graph *snapshot_open(const char *path);

// The symbols of its process's images.
Symbols *snapshot_symbols(const Graph *graph);

// NULL unless the node is a string whose text was kept.
const Content *snapshot_content(const Graph *graph, Node node);

#endif
