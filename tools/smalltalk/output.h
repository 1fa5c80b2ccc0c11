// Writing Objective-C. Every value gets a variable of its own, which fixes the order of evaluation.
#ifndef AUTUMN_SMALLTALK_OUTPUT_H
#define AUTUMN_SMALLTALK_OUTPUT_H

#include "smalltalk/program.h"

#include <stdio.h>

// The last two are C values, which become objects only if they have to.
typedef enum { AS_OBJECT, AS_TRUTH, AS_SMALL_INTEGER } Form;

typedef struct {
    Form form;
    const char *text;
    bool may_change;     // It is one of the program's own variables.
    const char *integer; // NULL, or a C variable with the value that it has if it is small.
} Operand;

#define NIL ((Operand){AS_OBJECT, .text = "(id)0"})

// An operand for a test is a truth. One for an effect may be anything.
typedef enum { FOR_EFFECT, FOR_VALUE, FOR_TEST } Use;

// Where several branches leave one value.
typedef struct {
    Use use;
    Operand operand;
} Result;

void output_start(void);
void output_finish(FILE *file);

// One line of code, which debuggers and exceptions attribute to the place.
__attribute__((format(printf, 2, 3))) void emit(Place place, const char *format, ...);
// A line before all the code, unless the same one is there already.
__attribute__((format(printf, 1, 2))) void emit_declaration(const char *format, ...);

const char *new_name(void);
// A new variable, with the given expression for its value.
__attribute__((format(printf, 3, 4))) Operand emit_value(Place place, Form form, const char *format,
                                                         ...);
// The value as it is now.
Operand kept(Place place, Operand operand);

// These give expressions.
const char *as_object(Operand operand);
const char *as_truth(Operand operand);
const char *as_integer(Operand operand); // Of no meaning unless it is small.
const char *as_literal(const char *text);
// One of the program's names, which no macro may then replace.
const char *as_identifier(const char *name);

Result result_start(Place place, Use use);
void result_set(Place place, Result result, Operand operand);

// The head of a method, without its body. `parameters` may be NULL for a mere declaration.
const char *method_head(const char *selector, bool is_on_class, const Variables *parameters);
// The expression that sends a message. `arguments` has one for each colon.
const char *message(const char *receiver, const char *selector, const char *const *arguments);
void emit_interface(const Declaration *cls);

#endif
