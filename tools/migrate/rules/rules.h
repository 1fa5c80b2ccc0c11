// Each rule looks at one node, and edits, reports, or notes a fact about a slot.
#ifndef AUTUMN_MIGRATE_RULES_H
#define AUTUMN_MIGRATE_RULES_H

#include "migrate/tree/syntax.h"

void rules_apply(Unit *unit, CXTranslationUnit parsed);

// To ARC. `is_counted` is false for collected code, whose retains and releases meant nothing.
void rule_pool(Node *node);
void rule_counting(Node *node, bool is_counted);
void rule_cast(Node *node, bool is_counted);
void rule_initializer(Node *node);
void rule_case(Node *node);
void rule_variable(Node *node, bool is_counted);
void rule_dealloc(Node *node, bool is_counted); // After the rules for all that it holds.
void rule_hazards(Node *node);
void rule_owners(Node *node);
void rule_from_collector(Node *node);

void rule_properties(Node *node, Direction direction);
void rule_slots(Node *node);
void rule_to_collector(Node *node);

#endif
