// The project's part of clang's syntax tree, with links to parents and between a variable's uses.
// A counting macro of GNUstep's is one node, whatever it expands to.
#ifndef AUTUMN_MIGRATE_SYNTAX_H
#define AUTUMN_MIGRATE_SYNTAX_H

#include "migrate/text/tokens.h"
#include "migrate/unit.h"

typedef enum {
    NO_OPERATION,
    RETAIN,
    AUTORELEASE,
    RELEASE,
    DRAIN,
    DESTROY,     // Releases and sets to nil.
    ASSIGN,      // Stores a retained value or a copy, and releases the old one.
    CREATE_POOL, // The macro that also declares the variable.
    SUPER_DEALLOC,
    STORE, // An assignment, or a declaration with a value.
} Operation;

typedef enum { LOCAL, PARAMETER, SELF, IVAR, GLOBAL } Storage;

typedef struct Node Node;

typedef struct {
    const char *key; // The same in every file, for an ivar or a global.
    Storage storage;
    CXCursor cursor;
    Node *declaration, *last_use;
} Variable;

struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    Place place;      // In a macro's body, this is where the macro is used.
    const char *name; // Or the selector. Never NULL.
    Node *parent, *first, *last, *next;
    Node *function;      // The method or function that holds it, or itself.
    unsigned order, end; // It and what it holds are numbered from the one to below the other.

    Variable *variable;            // Of a declaration or a use.
    Node *previous_use, *next_use; // Within the function.

    Operation operation;
    Node *target, *value; // A message's receiver is its target.
    Place spelling;       // Of a message or a counting macro. It may be in a #define.
    Span target_text, value_text;
    bool is_macro, is_in_definition, is_to_super, is_to_class;
    bool returns_retained, returns_unretained, is_consumed; // By an attribute.

    bool is_handled, is_removed, is_hoisted; // For the rules.
    signed char ownership; // Remembered by is_owned: 1, -1, or 0 until it is known.
};

typedef struct {
    Unit *unit;
    Node root;
    LIST(Node *) nodes; // By their order.
    Table variables;
} Syntax;

void syntax_read(Syntax *syntax, CXTranslationUnit parsed);
void syntax_free(Syntax *syntax);
Source *source_of_file(CXFile file);

#define FOR_EACH_PART(part, node) for (Node * (part) = (node)->first; part; (part) = (part)->next)

// The node after this one in a walk over `root`, or NULL.
Node *walk(const Node *root, Node *node);
bool holds(const Node *outer, const Node *inner);
Node *enclosing(const Node *node, enum CXCursorKind kind);

CXType type_of(const Node *node);
bool is_object_type(CXType type); // Blocks are objects, and classes are not counted.
bool is_object(const Node *node);
bool is_c_pointer(const Node *node);
bool is_pool(const Node *node);
const char *class_of(CXType type); // "" if the type names none.

// Look down and up through parentheses and the casts that change nothing about ownership.
Node *bare(Node *node);
Node *dressed(Node *node);
// Looks down through all casts.
Node *uncast(Node *node);

bool is_cast(const Node *node);
bool is_message(const Node *node, const char *selector);
bool is_method(const Node *node);
bool is_call(const Node *node, const char *const *names);
bool is_address(const Node *node);
bool is_loop(const Node *node);
bool is_nil(Node *node);
bool is_discarded(Node *node);
bool has_effects(Node *node); // Counting is none.
bool mentions(Node *node, const Variable *variable);

const char *key_of_ivar(const char *class_name, const char *name);
bool is_ivar_of(const Variable *variable, const char *class_name);

// The use of the variable that the expression names, or whose element it names. Or NULL.
Node *use_in(Node *node);
bool is_same_place(Node *one, Node *other);

#endif
