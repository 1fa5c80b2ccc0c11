// Edits in terms of nodes.
#ifndef AUTUMN_MIGRATE_REWRITE_H
#define AUTUMN_MIGRATE_REWRITE_H

#include "migrate/text/edits.h"
#include "migrate/tree/queries.h"

// These two are for a node with an operation.
// Leaves only the target, after `prefix`, and in parentheses if it needs them.
void rewrite_unwrap(Node *node, const char *prefix);
// Puts the texts in place of what is before and after the target.
void rewrite_around_target(Node *node, const char *before, const char *after);

// Removes a counting operation or an assignment whose value is not used.
void rewrite_remove_alone(Node *node);
// The same, with an `if` that guards nothing else.
void rewrite_remove(Node *node);

// Adds a line, or else just the text if the statement does not start one.
void rewrite_insert_before(const Node *statement, const char *text);

// A statement with its semicolon.
Place statement_place(Node *statement);
bool is_statement(Node *node);

// False for the body of a macro that has another definition for ARC, or is not the project's.
bool is_rewritable(const Node *node);
// The node's text is where the tree says, and not in a macro's body.
bool is_written_out(const Node *node);
// GNUstep's macros for code that is left out under ARC.
bool is_manual_only_macro(const Source *source, Span name);
unsigned name_offset(const Node *declaration);
// Without ARC clang drops these words, so only the text has them.
bool has_qualifier(const Node *declaration, const char *word);

#endif
