// The files that were read, with the edits to make in them and the reports about them.
#ifndef AUTUMN_MIGRATE_SOURCE_H
#define AUTUMN_MIGRATE_SOURCE_H

#include "migrate/list.h"

#include <stdbool.h>

typedef struct {
    unsigned begin, end;
} Span;

typedef struct {
    Span span;
    const char *text;
    size_t order;
    bool swallows; // Edits inside it are dropped, and are no conflict.
} Edit;

typedef struct {
    const char *path;  // Absolute, with no links.
    const char *shown; // Relative to the current folder.
    const char *text, *newline;
    unsigned size;
    bool is_editable, is_main;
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

void edit_replace(Place place, const char *text);
void edit_insert(Source *source, unsigned offset, const char *text);
// Removes code with any edits inside it, and its line if nothing else is there.
void edit_remove(Place place);

// Sorts each file's edits, reports those that conflict, and makes its result.
void edits_settle(void);
unsigned edits_original_offset(const Source *source, unsigned offset_in_result);

void report(Place place, const char *reason, const char *remedy);
// Prints them in the order of the files, and returns how many there are.
size_t reports_print(void);

#endif
