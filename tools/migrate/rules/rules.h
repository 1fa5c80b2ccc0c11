// Each rule looks at one node, and edits or reports.
#ifndef AUTUMN_MIGRATE_RULES_H
#define AUTUMN_MIGRATE_RULES_H

#include "migrate/text/reports.h"
#include "migrate/tree/rewrite.h"

void rules_apply(Unit *unit, CXTranslationUnit parsed);

// To ARC, by file. `is_counted` is false for collected code, whose counts meant nothing.

// pools.c
void rule_pool(Node *node);
// counting.c
void rule_counting(Node *node, bool is_counted);
// casts.c
void rule_cast(Node *node, bool is_counted);
// messages.c
void rule_initializer(Node *node);
void rule_out_parameters(Node *node, bool is_counted);
void rule_ambiguous_message(Node *node);
// variables.c
void rule_case(Node *node);
void rule_variable(Node *node, bool is_counted);
// structs.c
void rule_struct(Node *node, bool is_counted);
// dealloc.c, after the rules for all that the method holds
void rule_dealloc(Node *node, bool is_counted);
// hazards.c and owners.c, which say what needs a person
void rule_hazards(Node *node);
void rule_owners(Node *node);

// properties.c, for every direction
void rule_properties(const Node *root, Direction direction);
// inactive.c, for every direction
void rule_inactive_code(const Node *root, CXTranslationUnit parsed);
// collector.c
void rule_from_collector(Node *node);
void rule_to_collector(Node *node);

// What one rule asks another.

// The attribute, after a space, that a variable needs to keep its object past its last use. Or "".
const char *lifetime_attribute(Node *declaration);
// Takes out the declarations that must come before the pool, and returns their text.
const char *hoist_declarations(Node *open, const Node *drain);
// The statement of a -dealloc gives up an ivar, and ARC's own release of it will do.
bool is_left_to_arc(Node *node);
// If the rest of a -dealloc may still use the ivar that this releases, it is cleared only after
// that, and the result is true.
bool clear_after_last_use(Node *release);

#endif
