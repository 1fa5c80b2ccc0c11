// Each rule looks at one node, and edits or reports.
#ifndef AUTUMN_MIGRATE_RULES_H
#define AUTUMN_MIGRATE_RULES_H

#include "migrate/text/reports.h"
#include "migrate/tree/rewrite.h"

void rules_apply(Unit *unit, CXTranslationUnit parsed);

// To ARC. `is_counted` is false for collected code, whose retains and releases meant nothing.
void rule_pool(Node *node);                            // pools.c
void rule_counting(Node *node, bool is_counted);       // counting.c
void rule_cast(Node *node, bool is_counted);           // casts.c
void rule_initializer(Node *node);                     // messages.c
void rule_out_parameters(Node *node, bool is_counted); // messages.c
void rule_ambiguous_message(Node *node);               // messages.c
void rule_case(Node *node);                            // variables.c
void rule_variable(Node *node, bool is_counted);       // variables.c
void rule_struct(Node *node, bool is_counted);         // structs.c
void rule_dealloc(Node *node, bool is_counted); // dealloc.c, after the rules for all that it holds
void rule_hazards(Node *node);                  // hazards.c
void rule_owners(Node *node);                   // owners.c
void rule_from_collector(Node *node);           // collector.c

void rule_properties(const Node *root, Direction direction); // properties.c
void rule_to_collector(Node *node);                          // collector.c

// What one rule asks another.
// The attribute, after a space, that a variable needs to keep its object past its last use. Or "".
const char *lifetime_attribute(Node *declaration);
// Takes out the declarations that must come before the pool, and returns their text.
const char *hoist_declarations(Node *open, const Node *drain);
// The statement of a -dealloc gives up an ivar, and ARC's own release of it will do.
bool is_left_to_arc(Node *node);

#endif
