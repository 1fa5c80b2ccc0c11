// The texts of a .heapsnapshot. Its nodes and edges refer to them by number, and they come last.
#ifndef AUTUMN_TOOLS_EXPORT_STRING_TABLE_H
#define AUTUMN_TOOLS_EXPORT_STRING_TABLE_H

#include "autumn/names.h"

#include <stdio.h>

typedef struct StringTable StringTable;

// The graph's string contents have the first numbers, in their order.
StringTable *string_table_create(const Graph *graph);

// The text is valid UTF-8.
uint32_t string_table_add(StringTable *table, const char *text);
uint32_t string_for_node(StringTable *table, Node node, bool is_leaked);
uint32_t string_for_edge(StringTable *table, Step step);

// Whether the edge is known by its number alone. Far places in tables and buffers have no texts of
// their own, since there may be millions of them.
bool edge_is_numbered(const Graph *graph, Step step);

// As the items of a JSON array.
void string_table_write(StringTable *table, FILE *file);

#endif
