// What the queries share: finding what a user has named, and the frame around a list of answers.
#ifndef AUTUMN_TOOLS_HEAP_ANSWER_H
#define AUTUMN_TOOLS_HEAP_ANSWER_H

#include "autumn/analysis/classes.h"
#include "autumn/options.h"
#include "autumn/printing.h"

// No class has a name that starts with a digit.
bool is_address(const char *operand);

// The block that holds an address, in hexadecimal after 0x or else decimal. Fails if there is none.
Node node_at(const Graph *graph, const char *text);

// The set of the live nodes that have that class, or that a path calls by that name.
uint64_t *instances_of(Classes *classes, const char *name, uint64_t *count);

// "Document 0x7f3c5a001138 (48 bytes, count 2)"
char *node_in_words(const Graph *graph, Node node);

static inline bool wants_json(const Options *options) { return options->given & OPTION_JSON; }

// For a list that a program would expect whole: the default limit is only for text.
uint32_t limit_of_list(const Options *options);

// Starts JSON that has the process, `members`, the `total` of the list, and then the list.
void answer_begin_json(const Graph *graph, json_t *members, const char *list, uint64_t total);

// Ends the JSON. For text, says what was left out, and what the snapshot lacks.
int answer_end(const Options *options, const Graph *graph, uint64_t shown, uint64_t total);

#endif
