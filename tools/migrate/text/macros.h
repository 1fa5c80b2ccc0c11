// Questions about the text of preprocessor lines.
#ifndef AUTUMN_MIGRATE_MACROS_H
#define AUTUMN_MIGRATE_MACROS_H

#include "migrate/text/source.h"

// The #define that holds the offset, less its last line end. Empty at offset 0 if there is none.
Span macro_definition_around(const Source *source, unsigned offset);

// Whether the macro that holds the offset has another definition, for ARC.
bool macro_has_arc_version(Source *source, unsigned offset);

// Reports code in a part that the preprocessor skipped, if it counts references.
void macros_check_inactive(Place skipped);

#endif
