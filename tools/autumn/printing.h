// Lines for people, and JSON for programs.
#ifndef AUTUMN_TOOLS_PRINTING_H
#define AUTUMN_TOOLS_PRINTING_H

#include "inspect/graph.h"

#include <jansson.h>
#include <stdio.h>

// Of the JSON. A later one may add members; one that changes or removes any has a higher number.
enum { JSON_FORMAT_VERSION = 1 };

// Prints one line, which no name in it can break or use to steer the terminal.
__attribute__((format(printf, 2, 3))) void say(FILE *stream, const char *format, ...);

// A short text that lasts to the end of the full expression that asked for it.
typedef struct {
    char text[64];
} Phrase;

Phrase phrase_of_number(int64_t number, bool has_plus_sign);
Phrase phrase_of_amount(uint64_t number, const char *noun, const char *plural_ending);
#define NUMBER(number) (phrase_of_number((int64_t)(number), false).text) // "1,024"
#define CHANGE(number) (phrase_of_number(number, true).text)             // "+1,024"
#define AMOUNT(number, noun) (phrase_of_amount(number, noun, "s").text)  // "2 objects"

// Jansson's constructors, for values that cannot fail but for want of memory.
json_t *json_made(const char *format, ...);
json_t *json_of_bytes(const char *bytes); // Null for NULL.
json_t *json_of_address(uint64_t address);
json_t *json_of_count(const Graph *graph, Node node); // Null if it is unknown.
json_t *json_of_node(const Graph *graph, Node node);

// What every answer says of a snapshot's process.
json_t *json_of_process(const Graph *graph);

// Prints an object whose last member is a list that is too long to build. Each takes its value.
void json_begin_list(FILE *stream, json_t *other_members, const char *name);
void json_add_to_list(FILE *stream, json_t *item);
void json_end_list(FILE *stream);

// Says what the snapshot lacks, if anything, and what that does to an answer.
void print_limits_of_snapshot(FILE *stream, const Graph *graph);

#endif
