// A command of `autumn`. main.c lists them.
#ifndef AUTUMN_TOOLS_COMMAND_H
#define AUTUMN_TOOLS_COMMAND_H

typedef struct {
    const char *name;
    const char *usage;   // What follows the name.
    const char *summary; // One line.
    const char *details; // The rest of its --help.
    // `items` is what follows the name, and ends with NULL. Returns the exit status.
    int (*run)(const char *const *items);
} Command;

#endif
