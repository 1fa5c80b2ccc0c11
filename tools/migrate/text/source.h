// The files that were read, and places in them.
#ifndef AUTUMN_MIGRATE_SOURCE_H
#define AUTUMN_MIGRATE_SOURCE_H

#include "migrate/list.h"

#include <stdbool.h>

typedef struct {
    unsigned begin, end;
} Span;

typedef struct Edit Edit;

typedef struct {
    const char *path;  // Absolute, with no links.
    const char *shown; // Relative to the current folder.
    const char *text, *newline;
    unsigned size;
    bool is_editable;
    bool is_main; // It was named, and is not just included.
    size_t report_count;
    LIST(Edit) edits;
    char *result; // NULL if nothing changes.
} Source;

typedef struct {
    Source *source;
    Span span;
} Place;

extern Table sources;

// Headers in this folder or below are the project's, unless they are Autumn's own.
void source_add_project_folder(const char *folder);
bool source_is_in_project(const char *path);
Source *source_open(const char *path);

char *source_text(Place place);
unsigned source_line_start(const Source *source, unsigned offset);
unsigned source_next_line(const Source *source, unsigned offset);
bool source_starts_line(const Source *source, unsigned offset);
// A line end, and the indentation of the line that holds the offset.
const char *source_new_line(const Source *source, unsigned offset);

#endif
