// Pictures of paths and cycles.
#ifndef AUTUMN_TOOLS_EXPORT_PICTURE_H
#define AUTUMN_TOOLS_EXPORT_PICTURE_H

#include "autumn/names.h"

// Writes SVG, through Graphviz. The steps are those of any number of paths or cycles, one after
// another and the most important first; they may share nodes. What would be too much to read is
// left out, and counted in the picture. It fails with a message, and leaves the path as it was.
void export_picture(const Graph *graph, const Step *steps, size_t count, const char *path);

#endif
