// The words for the parts of a graph. Each result is valid UTF-8, and is the caller's to free. It
// may hold any character that a user's name does, so a terminal needs text_for_terminal.
#ifndef AUTUMN_TOOLS_NAMES_H
#define AUTUMN_TOOLS_NAMES_H

#include "inspect/graph.h"

// One link of a path or a cycle. It leads to `edge->target`.
typedef struct {
    Node from;
    const Edge *edge;
} Step;

// A class, a root such as "globals of libfoo.so", or "block" with the name of its code.
char *name_of_type(const Graph *graph, const Type *type);
char *name_of_node(const Graph *graph, Node node);

// What a path calls a node: "Array" for any array, and "block" for any block.
char *name_in_path(const Graph *graph, Node node);

// The edge alone: "undo", "[3]", "capture", "+16", or a global's symbol.
char *name_of_edge(const Graph *graph, Step step);

// The edge with its holder: "Document.undo", "Array[3]", "block capture" or "global lastDocument".
char *name_of_step(const Graph *graph, Step step);

// "strong", "unknown", "unretained" or "weak". It is not to be freed.
const char *name_of_strength(Strength strength);

// A copy in which each byte that is not UTF-8 is spelt as \xFF.
char *text_as_utf8(const char *bytes);

// The same, and also for characters that would steer a terminal or break a line.
char *text_for_terminal(const char *bytes);

#endif
