// Questions about the shape of the tree.
#ifndef AUTUMN_MIGRATE_QUERIES_H
#define AUTUMN_MIGRATE_QUERIES_H

#include "migrate/tree/declarations.h"

// The node after this one in a walk over `root`, or NULL.
Node *walk(const Node *root, Node *node);
bool holds(const Node *outer, const Node *inner);
bool holds_kind(Node *outer, enum CXCursorKind kind);
Node *enclosing(const Node *node, enum CXCursorKind kind);

CXType type_of(const Node *node);
bool is_object_type(CXType type); // Blocks are objects, and classes are not counted.
bool is_array(CXType type);
bool holds_objects(CXType type); // As an object, or as an array of them.
bool is_object(const Node *node);
bool is_c_pointer(const Node *node);
bool is_pool(const Node *node);
bool declares_cxx_container(const Node *node); // Of objects.
bool is_type_one_of(CXType type, const char *const *classes);

// Look down and up through parentheses and the casts that change nothing about ownership.
Node *bare(Node *node);
Node *dressed(Node *node);
// Looks down through all casts.
Node *uncast(Node *node);

bool is_cast(const Node *node);
bool is_send(const Node *node); // A call or a message in any form, other than counting.
bool is_message(const Node *node, const char *selector);
bool is_method(const Node *node);
bool is_call(const Node *node, const char *const *names);
bool is_address(const Node *node);
bool is_loop(const Node *node);
bool is_case(const Node *node);
bool is_throw(Node *statement); // Or a message that raises an exception.
bool is_nil(Node *node);        // Or zero, or NO.
bool is_nonzero_constant(Node *node);

bool is_discarded(Node *node); // Nothing uses its value.
// A retain or an autorelease is none.
bool is_effect(const Node *node);
bool has_effects(Node *node);
// Whether the variable of that declaration is used in the node, or after it.
bool is_used_from(const Node *declaration, const Node *node);
bool mentions(Node *node, const Variable *variable);

Node *body_of(const Node *function); // NULL if it is only declared.
// The outermost expression around the node, or its declaration.
Node *full_expression(Node *node);
Node *statement_before(const Node *statement); // In the same block, or NULL.
Node *first_argument(const Node *send);
// Where the node's value goes: to that store, or out by a return.
bool is_stored(const Node *node);
bool is_returned(const Node *node);
bool is_in_main(const Node *node);

// The use of the variable that the expression names, or whose element it names. Or NULL.
Node *use_in(Node *node);
bool is_same_place(Node *one, Node *other);

#endif
