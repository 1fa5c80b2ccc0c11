#include "common/text.h"

#include "common/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool text_equals(const char *text, const char *other) { return strcmp(text, other) == 0; }

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equals(text + length - suffix_length, suffix);
}

bool text_is_one_of(const char *text, const char *const *choices) {
    while (*choices && !text_equals(text, *choices)) choices++;
    return *choices != NULL;
}

const char *text_after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *text_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = NULL;
    int length = vasprintf(&text, format, values);
    va_end(values);
    return allocated(length < 0 ? NULL : text);
}

char *text_read_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) return NULL;
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (length > 0 && text[length - 1] == '\0') error = EILSEQ;
    errno = error;
    if (error) return NULL;
    return length > 0 ? text : allocated(strdup(""));
}
