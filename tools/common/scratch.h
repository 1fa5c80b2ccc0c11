// The process's one private temporary folder.
#ifndef AUTUMN_TOOLS_SCRATCH_H
#define AUTUMN_TOOLS_SCRATCH_H

// Makes the folder under TMPDIR and returns its absolute path. exit() removes it.
const char *scratch_create(void);

// Removes the folder and all that is in it, for an end that does not go through exit().
void scratch_remove(void);

#endif
