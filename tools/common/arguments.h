// A growing argument vector. It borrows its strings.
#ifndef AUTUMN_TOOLS_ARGUMENTS_H
#define AUTUMN_TOOLS_ARGUMENTS_H

#include <stddef.h>

// Starts as all zeros. Once it holds anything, `items` ends with NULL, as exec wants.
typedef struct {
    const char **items;
    size_t count;
    size_t capacity;
} Arguments;

// `items` ends with NULL, or is NULL as in an empty vector.
void arguments_append(Arguments *arguments, const char *const *items);

#define ARGUMENTS_ADD(arguments, ...)                                                              \
    arguments_append(arguments, (const char *const[]){__VA_ARGS__, NULL})

// Replaces this process with the command, which is looked up in PATH. Returns only on failure.
void arguments_execute(const Arguments *command);

#endif
