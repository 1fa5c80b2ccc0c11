// Talking to Graphviz's `dot`.
#ifndef AUTUMN_TOOLS_EXPORT_GRAPHVIZ_H
#define AUTUMN_TOOLS_EXPORT_GRAPHVIZ_H

#include <stdio.h>

// A file to write DOT into.
FILE *graphviz_begin(void);

// Writes any bytes as the text of an HTML-like label. A long text loses its end.
void graphviz_write_text(FILE *dot, const char *bytes);

// Closes `dot`, and writes its drawing as SVG.
void graphviz_render(FILE *dot, FILE *file);

#endif
