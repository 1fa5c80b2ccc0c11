// Questions about strings, and new strings.
#ifndef AUTUMN_TOOLS_TEXT_H
#define AUTUMN_TOOLS_TEXT_H

#include <stdbool.h>

bool text_equals(const char *text, const char *other);
bool text_ends_with(const char *text, const char *suffix);

// `choices` ends with NULL.
bool text_is_one_of(const char *text, const char *const *choices);

// What follows `prefix` in `text`, or NULL if `text` starts otherwise.
const char *text_after(const char *text, const char *prefix);

__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...);

// NULL, with errno set, if the file cannot be read. EILSEQ means that it holds a zero byte.
char *text_read_file(const char *path);

#endif
