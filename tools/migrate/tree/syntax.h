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
    struct Keeper *keeper; // See keepers.h.
    bool is_followed;      // See counts.h.
} Variable;

// A place on the paths through a function; see flow.h.
typedef struct Point Point;
struct Point {
    Node *node; // What has just been evaluated, or NULL at a junction.
    Point *next[2];
    Node *tested; // Only paths on which this expression is nonzero, or is zero, come here.
    bool is_nonzero;
    bool is_exit, is_handler;
    unsigned long visit;  // The last search that came here.
    unsigned long states; // That search's own.
};

struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    Place place;      // In a macro's body, this is where the macro is used.
    const char *name; // Or the selector. Never NULL.
    Node *parent, *first, *last, *next;
    Node *function;      // The method or function that holds it, or itself.
    unsigned order, end; // It and what it holds are numbered from the one to below the other.
    Point point;         // Just after it. For a label or a function, just before what it holds.

    Variable *variable;            // Of a declaration or a use.
    Node *previous_use, *next_use; // Within the function.

    Operation operation;
    Node *target, *value; // A message's receiver is its target.
    Place spelling;       // Of a message or a counting macro. It may be in a #define.
    Span target_text, value_text;
    bool is_macro, is_in_definition, is_to_super, is_to_class;
    bool is_accessor; // A message that is written with a dot or as a subscript.
    bool is_literal;  // An array, a dictionary or a boxed value.
    bool has_labels;  // Of a function.
    bool is_consumed; // By an attribute.

    // What the layers above find out.
    unsigned char ownership, leak; // See counts.h.
    bool may_hand_over, is_overreleased;
    bool may_drop;         // This store may replace a slot's object without a release.
    unsigned last_release; // The order of the last release or end of a pool within it.
    struct Origin *origin;
    Node *short_pool; // A pool around it ends with this statement under ARC, which is sooner.
    bool is_handled, is_removed, is_hoisted;
};

typedef struct {
    Unit *unit;
    Node root;
    LIST(Node *) nodes; // By their order.
    LIST(Point *) junctions;
    LIST(Place) expansions; // The uses of macros in the named file.
    Table variables;
} Syntax;

void syntax_read(Syntax *syntax, CXTranslationUnit parsed);
void syntax_free(Syntax *syntax);
Source *source_of_file(CXFile file);

#define FOR_EACH_PART(part, node) for (Node * (part) = (node)->first; part; (part) = (part)->next)

#endif
