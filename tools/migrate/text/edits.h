// The changes to make in the sources. They are gathered in any order, and settled at the end.
// None loses a comment or a preprocessor line.
#ifndef AUTUMN_MIGRATE_EDITS_H
#define AUTUMN_MIGRATE_EDITS_H

#include "migrate/text/source.h"

// What is known only once every file has been read. With no `fact`, it holds.
typedef struct {
    const bool *fact;
    bool value;
} Condition;

struct Edit {
    Span span;
    const char *text;
    Condition condition;
    size_t order;
    Span wrapped;        // What it opens or closes, if it is half of a pair.
    const char *opening; // The first half of its pair.
    bool swallows;       // Edits inside it are dropped, and are no conflict.
};

void edit_replace(Place place, const char *text);
void edit_insert(Source *source, unsigned offset, const char *text);
// Adds lines above the first code, once however often it is asked. `%1$s` stands for a line end.
void edit_add_preamble(Source *source, const char *format);
// Pairs nest properly. Of two around the same place, the earlier one is outside.
void edit_wrap(Place place, const char *before, const char *after);
// Removes code with any edits inside it, and its line if nothing else is there.
void edit_remove(Place place);

// The edits between these two calls count only if the fact turns out to have that value.
void edits_only_if(const bool *fact, bool value);
void edits_always(void);

// Sorts each file's edits, reports those that conflict, and makes its result.
void edits_settle(void);
unsigned edits_original_offset(const Source *source, unsigned offset_in_result);

#endif
