// Rules for the leaks that a user has accepted. What a rule matches counts as reachable, and so
// does all that it holds.
#ifndef AUTUMN_TOOLS_LEAKS_SUPPRESSIONS_H
#define AUTUMN_TOOLS_LEAKS_SUPPRESSIONS_H

#include "autumn/analysis/classes.h"

typedef enum { RULE_CLASS, RULE_IVAR, RULE_FUNCTION, RULE_FILE, RULE_IMAGE, RULE_KINDS } RuleKind;

typedef struct {
    RuleKind kind;
    const char *pattern; // For fnmatch.
    const char *text, *file;
    unsigned line;
    uint64_t matches; // Of objects or references, in all the graphs so far.
} Rule;

// Starts as all zeros.
typedef struct {
    Rule *rules;
    size_t count;
} Suppressions;

// Adds a file's rules, or fails with a message that names the line.
void suppressions_read(Suppressions *suppressions, const char *path);

typedef struct {
    Tally leaks;
    uint64_t references; // That an ivar rule matched.
} Suppressed;

// Adds to `reached`.
Suppressed suppressions_apply(Suppressions *suppressions, Classes *classes, uint64_t *reached);

#endif
