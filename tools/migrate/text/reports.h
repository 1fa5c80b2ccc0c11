// The places that need a person.
#ifndef AUTUMN_MIGRATE_REPORTS_H
#define AUTUMN_MIGRATE_REPORTS_H

#include "migrate/text/source.h"

void report(Place place, const char *reason, const char *remedy);

// Prints them in the order of the files, and returns how many there are.
size_t reports_print(void);

#endif
