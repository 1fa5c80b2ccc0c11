#include "migrate/ownership/keepers.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"
#include "migrate/text/reports.h"
#include "migrate/tree/rewrite.h"

// The format takes a line end. `volatile` stops the optimizer from making a release of an
// autorelease that seems unused.
static const char MACRO[] =
    "// Keeps the object until the current pool ends, for code that uses it without a retain.%1$s"
    "#define KEEP_IN_POOL(...) ((__bridge __typeof__(__VA_ARGS__))({ \\%1$s"
    "    __autoreleasing volatile id pooled_ = (__VA_ARGS__); (__bridge void *)pooled_; "
    "}))%1$s%1$s";

typedef struct Keeper Keeper;
struct Keeper {
    const char *name;
    LIST(Origin *) origins;
    LIST(Keeper *) sources;
    bool is_unretained;
};

typedef struct {
    const char *name;
    Keeper doubts; // What it is given, which matters if it is never defined.
    bool is_defined, makes_objects;
} Callee;

static Table keepers, callees;

static Keeper *keeper_named(const char *name) { return table_get(&keepers, name, sizeof(Keeper)); }

static Callee *callee_named(const char *name) { return table_get(&callees, name, sizeof(Callee)); }

const char *keeper_of_argument(const char *callee, unsigned position) {
    return text_format("%s %u", callee, position);
}

const char *keepers_name_of(CXCursor callee) {
    const char *name = string_of(clang_getCursorSpelling(callee));
    return callee.kind == CXCursor_ObjCClassMethodDecl ? text_format("+%s", name) : name;
}

Origin *origin_at(Node *node) {
    if (node->origin) return node->origin;
    node->origin = allocated(malloc(sizeof *node->origin));
    bool is_leak = node->variable || is_owned(node);
    *node->origin = (Origin){.place = node->place,
                             .prefix = is_discarded(node) ? "(void)" : "",
                             .is_leak = is_leak,
                             .can_be_pooled = !is_leak && !node->short_pool && node->function &&
                                              node->place.source->is_main && is_written_out(node)};
    return node->origin;
}

static void add_source(Keeper *keeper, Keeper *source) { APPEND(keeper->sources, source); }

static void add_origin(Keeper *keeper, Node *node) {
    Origin *origin = origin_at(node);
    APPEND(keeper->origins, origin);
}

static Keeper *keeper_of_instances(CXCursor class) {
    return keeper_named(text_format("instances of %s", string_of(clang_getCursorSpelling(class))));
}

static bool is_projects(CXCursor class) { return is_class(class) && is_declared_in_project(class); }

static void trace_back(Keeper *keeper, Node *value);

static void trace_parameter(Keeper *keeper, const Node *parameter) {
    if (parameter->parent != parameter->function) return;
    unsigned position = 0;
    for (const Node *each = parameter->parent->first; each != parameter; each = each->next)
        position += each->kind == CXCursor_ParmDecl;
    add_source(keeper, keeper_named(keeper_of_argument(parameter->function->name, position)));
}

// The object that takes this one as a part, and so may be what keeps it. Or NULL.
static Node *container_given(Node *use) {
    Node *top = carrier(use), *user = top->parent;
    if (user->operation == RETAIN) user = (top = dressed(user))->parent;
    if (user->value == top)
        return bare(user->target)->kind == CXCursor_MemberRefExpr ? bare(user->target)->first
                                                                  : NULL;
    bool adds = is_in_family(user->name, "add") || is_in_family(user->name, "insert") ||
                is_in_family(user->name, "set");
    return user->kind == CXCursor_ObjCMessageExpr && adds && user->target != top ? user->target
                                                                                 : NULL;
}

// A local variable is a keeper too, and is traced once.
static Keeper *keeper_of_local(Node *any_use) {
    Variable *variable = any_use->variable;
    if (variable->keeper) return variable->keeper;
    Keeper *keeper = variable->keeper = allocated(calloc(1, sizeof *keeper));
    Node *first = first_use(any_use);
    if (first->leak) add_origin(keeper, any_use);
    if (first->kind == CXCursor_ParmDecl) trace_parameter(keeper, first);
    for (Node *use = first; use; use = use->next_use) {
        Node *action = action_on(use) ? action_on(use) : lone_autorelease_of(use);
        Node *container = container_given(use);
        if (container && is_local(use_in(container))) trace_back(keeper, container);
        if (action && action->operation == AUTORELEASE)
            add_origin(keeper, action);
        else if (action && action->operation == STORE && is_borrowed(action->value))
            trace_back(keeper, action->value);
        else if (is_filled(use) && !is_address(dressed(use)->parent))
            trace_back(keeper, enclosing(use, CXCursor_ObjCForCollectionStmt)->first->next);
    }
    return keeper;
}

static void trace_send(Keeper *keeper, Node *send) {
    CXCursor callee = clang_getCursorReferenced(send->cursor);
    bool is_own = is_declared_in_project(callee);
    bool is_part = !is_own && gives_part_of_receiver(send);
    if (send->target && (is_own || is_part) && !is_self(bare(send->target)))
        trace_back(keeper, send->target);
    if (is_part || (!is_own && gives_shared_object(send))) return;
    add_origin(keeper, send);
    if (is_own) send->origin->callee = keepers_name_of(callee);
}

static void trace_back(Keeper *keeper, Node *value) {
    value = bare(value);
    if (value->operation == STORE && !value->variable) {
        trace_back(keeper, value->target);
    } else if (value->operation == AUTORELEASE || value->is_literal) {
        add_origin(keeper, value);
    } else if ((value->operation && !value->variable) || !is_object(value)) {
        return;
    } else if (value->kind == CXCursor_ConditionalOperator) {
        trace_back(keeper, value->first->next);
        trace_back(keeper, value->last);
    } else if (value->kind == CXCursor_BinaryOperator || value->kind == CXCursor_StmtExpr) {
        Node *last = value->kind == CXCursor_StmtExpr ? value->last->last : value->last;
        if (last) trace_back(keeper, last);
    } else if (is_local(use_in(value))) {
        add_source(keeper, keeper_of_local(use_in(value)));
    } else if (is_slot(use_in(value))) {
        Node *use = use_in(value);
        add_source(keeper, keeper_named(use->variable->key));
        if (use->variable->storage == IVAR && use->first && !is_self(bare(use->first)))
            trace_back(keeper, use->first);
    } else if (is_self(value)) {
        for (CXCursor class = class_around(value); is_projects(class); class = superclass_of(class))
            add_source(keeper, keeper_of_instances(class));
    } else if (is_send(value)) {
        (is_owned(value) ? add_origin : trace_send)(keeper, value);
    }
}

void keepers_note_value(const char *keeper, Node *value) {
    trace_back(keeper_named(keeper), value);
}

void keepers_note_flow(const char *keeper, const char *from) {
    add_source(keeper_named(keeper), keeper_named(from));
}

void keepers_note_autorelease(Node *autorelease) {
    Node *target = bare(autorelease->target);
    if (is_slot(use_in(target)) && !is_in_dealloc(autorelease))
        add_origin(keeper_named(use_in(target)->variable->key), autorelease);
    if (target->operation || is_slot(use_in(target))) return;
    for (CXCursor class = class_of_type(type_of(target)); is_projects(class);
         class = superclass_of(class))
        add_origin(keeper_of_instances(class), autorelease);
}

void keepers_note_unseen_use(const char *callee, Node *value) {
    trace_back(&callee_named(callee)->doubts, value);
}

void keepers_note_definition(const char *name, bool is_getter) {
    Callee *callee = callee_named(name);
    callee->is_defined = true;
    callee->makes_objects |= !is_getter;
}

static void pool(Origin *origin) {
    const Callee *callee = origin->callee ? callee_named(origin->callee) : NULL;
    if (origin->is_pooled || (callee && callee->is_defined && !callee->makes_objects)) return;
    if (!origin->can_be_pooled) {
        report(origin->place,
               text_format("%s keeps this object for a place that does not retain it, and ARC "
                           "would end it sooner",
                           origin->is_leak ? "only a leak" : "perhaps only a pool"),
               "hold it in an ivar, or own it until it is no longer used");
        return;
    }
    origin->is_pooled = true;
    Source *source = origin->place.source;
    edit_insert(source, token_at(source, 0).begin, text_format(MACRO, source->newline));
    edit_wrap(origin->place, text_format("%sKEEP_IN_POOL(", origin->prefix), ")");
}

static void mark_unretained(Keeper *keeper) {
    if (keeper->is_unretained) return;
    keeper->is_unretained = true;
    FOR_EACH_ITEM(origin, keeper->origins) pool(*origin);
    FOR_EACH_ITEM(source, keeper->sources) mark_unretained(*source);
}

void keepers_mark_unretained(const char *keeper) { mark_unretained(keeper_named(keeper)); }

void keepers_settle(void) {
    keepers_mark_unretained(UNRETAINED);
    // Pooling may add to the list.
    for (size_t index = 0; index < callees.records.count; index++) {
        Callee *callee = callees.records.items[index];
        if (!callee->is_defined) mark_unretained(&callee->doubts);
    }
}
