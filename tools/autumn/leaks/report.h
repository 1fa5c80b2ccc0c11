// What was found in one process, as text and as JSON.
#ifndef AUTUMN_TOOLS_LEAKS_REPORT_H
#define AUTUMN_TOOLS_LEAKS_REPORT_H

#include "autumn/leaks/findings.h"

// Prints up to `limit` groups, and counts the rest.
void report_print(FILE *stream, Findings *findings, uint32_t limit);

json_t *json_of_findings(Findings *findings);

#endif
