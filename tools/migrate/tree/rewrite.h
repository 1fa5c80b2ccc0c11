// Edits in terms of nodes.
#ifndef AUTUMN_MIGRATE_REWRITE_H
#define AUTUMN_MIGRATE_REWRITE_H

#include "migrate/tree/syntax.h"

// These two are for a node with an operation.
// Leaves only the target, after `prefix`, and in parentheses if it needs them.
void rewrite_unwrap(Node *node, const char *prefix);
// Puts the texts in place of what is before and after the target.
void rewrite_around_target(Node *node, const char *before, const char *after);

// Removes a counting operation or an assignment whose value is not used.
void rewrite_remove(Node *node);

// A statement with its semicolon.
Place statement_place(Node *statement);
bool is_statement(Node *node);

// False for the body of a macro that has another definition for ARC, or is not the project's.
bool is_rewritable(const Node *node);
// The node's text is where the tree says, and not in a macro's body.
bool is_written_out(const Node *node);
unsigned name_offset(const Node *declaration);

#endif
