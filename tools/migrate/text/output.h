// What becomes of the settled edits.
#ifndef AUTUMN_MIGRATE_OUTPUT_H
#define AUTUMN_MIGRATE_OUTPUT_H

void output_diff(void);

// Replaces every changed file, or fails and leaves all as they were.
void output_files(void);

#endif
