// Translating statements and expressions.
#ifndef AUTUMN_SMALLTALK_EXPRESSIONS_H
#define AUTUMN_SMALLTALK_EXPRESSIONS_H

#include "smalltalk/output.h"

Operand translate(const Node *node, Use use);

// Whether evaluating it runs none of the program's code.
bool is_pure(const Node *node);
// The values of the first `count` children, each as it was when its turn came.
void translate_children(const Node *node, size_t count, Operand *operands);
// What reads a variable in place, or NULL for another node. Any send may change the value.
const char *variable_text(const Node *node);

const char *class_text(const Declaration *cls);

// An ordinary send, with its line noted for exceptions.
Operand emit_send(Place place, const char *selector, const Operand *operands, Use use);
const char *send_text(const char *selector, const char *receiver, const char *const *arguments);

// Its temporaries and statements, in the scope that is open. The caller declares its parameters.
void translate_body(const Node *block, Result result);
void translate_method(const Declaration *cls, const Method *own);

#endif
