// One file to convert, and how clang is to read it.
#ifndef AUTUMN_MIGRATE_UNIT_H
#define AUTUMN_MIGRATE_UNIT_H

#include "common/arguments.h"
#include "migrate/text/source.h"

#include <clang-c/Index.h>

typedef enum { MANUAL_TO_ARC, COLLECTED_TO_ARC, TO_COLLECTOR } Direction;

typedef struct {
    Source *source;
    Direction direction;
    Arguments before, after; // Clang's command for the file as it is, and for the result.
    bool claims_arc;         // Its flags have -fobjc-arc.
    bool is_broken, is_converted;
} Unit;

typedef LIST(Unit) Units;

// What clang only warns of now, and refuses under ARC.
#define AMBIGUOUS_METHOD_WARNING "-Wobjc-multiple-method-names"

// `folder` is the one to which the flags' paths are relative, or NULL for the current one.
void units_add(Units *units, const char *path, const char *const *flags, const char *folder,
               bool to_collector);

// Adds the named files of a compile_commands.json, or if there are none all its Objective-C.
void units_add_database(Units *units, const char *build, const Arguments *files,
                        const Arguments *more_flags, bool to_collector);

// Converts one of clang's strings, and disposes of it.
char *string_of(CXString string);

#endif
