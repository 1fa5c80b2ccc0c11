// A program as the parser leaves it. Resolving fills in the fields that are marked so.
#ifndef AUTUMN_SMALLTALK_TREE_H
#define AUTUMN_SMALLTALK_TREE_H

#include "smalltalk/conventions.h"
#include "smalltalk/list.h"
#include "smalltalk/source.h"

#include <stdbool.h>

enum { DEEPEST_NESTING = 100, LONGEST_CHAIN = 1000 };

typedef enum {
    VARIABLE_FIXED, // A parameter, or the receiver of a cascade.
    VARIABLE_TEMPORARY,
    VARIABLE_INSTANCE,
    VARIABLE_CLASS,
} VariableKind;

typedef struct Variable {
    VariableKind kind;
    Place place;
    const char *name;
    // Resolved.
    const char *c_name;
    struct Variable *hidden;         // What the name meant outside its scope.
    unsigned scope, closures, loops; // How many of each are around its declaration.
    bool is_captured, may_change_later, changes_in_loop;
    // While generating.
    bool is_counter;     // It is a C integer that counts a loop.
    const char *integer; // As in an Operand.
} Variable;
typedef LIST(Variable) Variables;

typedef enum {
    NODE_SMALL_INTEGER,
    NODE_LARGE_INTEGER,
    NODE_REAL,
    NODE_STRING,
    NODE_CHARACTER,
    NODE_SYMBOL,
    NODE_ARRAY,      // The children are its elements. All before this are literals.
    NODE_NAME,       // Resolving turns it into one of those after NODE_RETURN.
    NODE_ASSIGNMENT, // A name, and the value.
    NODE_SEND,       // The receiver, and the arguments.
    NODE_CASCADE,    // The receiver, and sends that start from the variable.
    NODE_BLOCK,      // The statements.
    NODE_RETURN,
    NODE_VARIABLE,
    NODE_SELF,
    NODE_SUPER,
    NODE_NIL,
    NODE_TRUTH,
    NODE_CLASS,
    NODE_C_VARIABLE,
    NODE_C_CALL, // The arguments.
} NodeKind;

typedef struct Node {
    NodeKind kind;
    Place place, end; // The second is a block's closing bracket.
    const char
        *text; // A name, a selector, the digits of a large integer, or the value of a string.
    LIST(struct Node) children;
    Variables parameters, temporaries;
    union {
        long integer; // Also the code of a character, the radix of a large integer, or a truth.
        double real;
        Variable *variable;
        const struct Declaration *declaration;
    };
    unsigned height;
    // Resolved.
    bool is_in_line;      // A block or a send that becomes a statement of C.
    bool may_autorelease; // Itself, or in what it has in line.
} Node;

typedef struct {
    Place place;
    const char *selector;
    bool is_on_class;
    Node *body;
    // Resolved.
    bool is_home; // A closure of its own returns from it.
    bool assigns_self;
} Method;

// A class or an extension.
typedef struct {
    Place place, superclass_place;
    const char *name, *superclass_name; // The second is NULL in an extension.
    Variables variables;
    LIST(Method) methods;
    struct Declaration *cls; // Resolved.
} Definition;

typedef struct {
    const Source *source;
    LIST(Node) imports; // Strings.
    LIST(Definition) definitions;
} File;
typedef LIST(File) Files;

static inline Node *child(const Node *node, size_t index) { return node->children.items[index]; }

// Gives the node one of the two kinds of integer. `digits` may start with a minus.
void set_integer(Node *node, const char *digits, int radix);

File *parse_file(const Source *source);

#endif
