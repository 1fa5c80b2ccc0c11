// Questions about the text of preprocessor lines.
#ifndef AUTUMN_MIGRATE_MACROS_H
#define AUTUMN_MIGRATE_MACROS_H

#include "migrate/text/source.h"

// The #define that holds the offset, less its last line end. Empty at offset 0 if there is none.
Span macro_definition_around(const Source *source, unsigned offset);

// Whether the macro that holds the offset has another definition, for ARC.
bool macro_has_arc_version(Source *source, unsigned offset);

// The first word that counts references in a part that was not parsed, or an empty one at offset 0.
Span macros_find_counting(Place skipped);

#endif
