// The names that all files share: classes of either language, and C's functions and constants.
#ifndef AUTUMN_SMALLTALK_PROGRAM_H
#define AUTUMN_SMALLTALK_PROGRAM_H

#include "smalltalk/tree.h"

typedef enum {
    DECLARES_CLASS,
    DECLARES_FUNCTION,
    DECLARES_VARIABLE,
    DECLARES_CONSTANT
} DeclarationKind;

typedef struct Declaration {
    DeclarationKind kind;
    const char *name;

    struct Declaration *superclass; // NULL for a root, and if it is not known.
    const Definition *definition;   // NULL unless it is Smalltalk's.
    bool is_implemented;            // By Objective-C.
    Table method_types;             // By method_name, as Objective-C declares them.
    Table variables, methods;       // Smalltalk's, also from extensions.

    const char *symbol; // NULL for what is static.
    const char *
        types; // A variable's encoding, a function's result and parameters, or a constant's digits.
    size_t parameter_count;
    bool is_variadic;
    bool is_address; // Of an array whose size is not known.
    Ownership ownership;
} Declaration;

// A method whose attributes say something else than its name.
typedef struct {
    const char *name, *owner; // As in ST_Convention.
    Ownership ownership;
} Convention;

typedef struct {
    Files files;
    Table classes, c_names;
    Table variadic_selectors, defined_selectors, used_selectors;
    LIST(Convention) conventions;
    bool is_whole; // Nothing else will be linked in, so a class that is not known does not exist.
} Program;

// With + or - before it.
const char *method_name(const char *selector, bool is_on_class);

// Makes it if it is new.
Declaration *declare_class(Program *program, const char *name);
// NULL unless it is declared, by that name or by the one that Smalltalk has for it.
Declaration *find_class(const Program *program, const char *name);
// Reports an error if there can be no such class, and gives one all the same.
Declaration *class_at(Program *program, const char *name, Place place);
// An instance or class variable, which may be inherited.
Variable *find_variable(const Declaration *cls, const char *name);

// Enters the files' classes, and then gives every name its meaning. It fails on any error.
void resolve_program(Program *program);
void resolve_method(Program *program, const Definition *definition, Method *method);

// Checks that a variable may have its name, and gives it the one for C.
void name_variable(Variable *variable);

#endif
