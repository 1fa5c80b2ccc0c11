// autumn run [FLAGS] FILE... [-- ARGUMENTS]
#ifndef AUTUMN_TOOLS_RUN_H
#define AUTUMN_TOOLS_RUN_H

// `items` is what follows the word "run", and ends with NULL.
_Noreturn void run_command(const char *const *items);

#endif
