#include "migrate/ownership/keepers.h"

#include "common/text.h"
#include "migrate/ownership/calls.h"
#include "migrate/ownership/counts.h"
#include "migrate/text/reports.h"
#include "migrate/tree/rewrite.h"

// `volatile` stops the optimizer from making a release of an autorelease that seems unused.
static const char MACRO[] =
    "// Keeps the object until the current pool ends, for code that uses it without a retain.%1$s"
    "#define KEEP_IN_POOL(...) ((__bridge __typeof__(__VA_ARGS__))({ \\%1$s"
    "    __autoreleasing volatile id pooled_ = (__VA_ARGS__); (__bridge void *)pooled_; "
    "}))%1$s%1$s";

// For how long a keeper may use an object.
typedef enum { NOT_AT_ALL, IN_PASSING, IN_ITS_CALLER, AT_ANY_TIME } Need;

typedef struct Keeper Keeper;
struct Keeper {
    const char *name;
    LIST(Origin *) origins;
    LIST(Keeper *) sources;
    Keeper *owned; // What it retains, and so needs a pool for only once it has let go.
    Need need;
    bool is_linked;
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

const char *keeper_of_result(const char *getter) { return text_format("result of %s", getter); }

static Keeper *keeper_of_drops(const char *slot) {
    return keeper_named(text_format("dropped from %s", slot));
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
                             .function = node->function ? node->function->name : "",
                             .is_leak = is_leak,
                             .can_be_wrapped = node->function && node->place.source->is_main &&
                                               is_written_out(node),
                             .is_in_short_pool = node->short_pool};
    return node->origin;
}

static void add_source(Keeper *keeper, Keeper *source) { APPEND(keeper->sources, source); }

static Keeper *owned_by(Keeper *keeper) {
    if (!keeper->owned) keeper->owned = allocated(calloc(1, sizeof *keeper));
    return keeper->owned;
}

static void add_origin(Keeper *keeper, Node *node) {
    Origin *origin = origin_at(node);
    APPEND(keeper->origins, origin);
}

static bool is_projects(CXCursor class) { return is_class(class) && is_declared_in_project(class); }

static Keeper *keeper_of_class(const char *role, CXCursor class) {
    return keeper_named(text_format("%s %s", role, string_of(clang_getCursorSpelling(class))));
}

// An object may lend `self` in any method. This is the keeper for all that are declared with the
// type, or NULL if none of them can be the project's.
static Keeper *keeper_of_instances(CXType type) {
    CXCursor class = class_of_type(type);
    if (!is_class(class)) return type.kind == CXType_BlockPointer ? NULL : keeper_named("id");
    if (!is_projects(class)) return NULL;
    Keeper *keeper = keeper_of_class("declared as", class);
    for (; !keeper->is_linked && is_projects(class); class = superclass_of(class))
        add_source(keeper_of_class("instances of", class), keeper);
    keeper->is_linked = true;
    return keeper;
}

static void trace_back(Keeper *keeper, Node *value);

static void trace_parameter(Keeper *keeper, const Node *parameter) {
    bool is_of_block = parameter->parent->parent->kind == CXCursor_BlockExpr;
    if (parameter->parent != parameter->function && !is_of_block) return;
    unsigned position = 0;
    for (const Node *each = parameter->parent->first; each != parameter; each = each->next)
        position += each->kind == CXCursor_ParmDecl;
    const char *callee = is_of_block ? ANY_BLOCK : parameter->function->name;
    add_source(keeper, keeper_named(keeper_of_argument(callee, position)));
}

static void trace_stored(Keeper *keeper, Node *value) {
    value = bare(value);
    if (value->operation == RETAIN) {
        trace_stored(keeper, value->target);
    } else if (value->variable || is_borrowed(value)) {
        trace_back(keeper, value);
    } else if (is_send(value) && is_collection(type_of(value))) {
        for (Node *item = first_argument(value); item; item = item->next)
            if (!is_plain_value(type_of(bare(item)))) trace_stored(owned_by(keeper), item);
    }
}

// The object that takes this one as a part, and so may be what keeps it. Or NULL.
static Node *container_given(Node *use) {
    Node *top = carrier(use), *user = top->parent;
    if (user->operation == RETAIN) user = (top = dressed(user))->parent;
    if (user->value == top)
        return bare(user->target)->kind == CXCursor_MemberRefExpr ? bare(user->target)->first
                                                                  : NULL;
    return adds_to_receiver(user) && user->target != top ? user->target : NULL;
}

// A local variable is a keeper too, and is traced once.
static Keeper *keeper_of_local(Node *any_use) {
    Variable *variable = any_use->variable;
    if (variable->keeper) return variable->keeper;
    Keeper *keeper = variable->keeper = allocated(calloc(1, sizeof *keeper));
    Node *first = first_use(any_use);
    if (first->leak && first->leak != LASTS_UNTIL_EXIT) add_origin(keeper, any_use);
    if (first->kind == CXCursor_ParmDecl) trace_parameter(keeper, first);
    for (Node *use = first; use; use = use->next_use) {
        Node *action = action_on(use) ? action_on(use) : lone_autorelease_of(use);
        Node *container = container_given(use);
        if (container && is_local(use_in(container))) trace_back(keeper, container);
        Node *holder = holder_of(use);
        if (is_slot(holder) && is_owned(use))
            add_source(keeper, keeper_of_drops(holder->variable->key));
        if (action && action->operation == AUTORELEASE)
            add_origin(keeper, action);
        else if (action && action->operation == STORE)
            trace_stored(keeper, action->value);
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
    if (!is_own) return;
    send->origin->callee = keepers_name_of(callee);
    add_source(keeper, keeper_named(keeper_of_result(send->origin->callee)));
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
            add_source(keeper, keeper_of_class("instances of", class));
        add_source(keeper, keeper_named("id"));
    } else if (is_send(value)) {
        (is_owned(value) ? add_origin : trace_send)(keeper, value);
    }
}

void keepers_note_value(const char *keeper, Node *value) {
    trace_back(keeper_named(keeper), value);
}

void keepers_note_owned(const char *keeper, Node *value) {
    trace_stored(owned_by(keeper_named(keeper)), value);
}

void keepers_note_item(Node *collection, Node *item) {
    Node *use = use_in(collection);
    if (is_slot(use)) keepers_note_owned(use->variable->key, item);
    if (!is_local(use)) return;
    trace_stored(owned_by(keeper_of_local(use)), item);
    CXType type = type_of(bare(item));
    if (is_projects(class_of_type(type)))
        add_source(keeper_of_instances(type), keeper_of_local(use));
}

void keepers_note_drop(const Slot *slot, Node *use) {
    Keeper *drops = keeper_of_drops(slot->key), *instances = keeper_of_instances(type_of(use));
    add_origin(drops, use);
    use->origin->dropped = slot;
    add_source(keeper_named(slot->key), drops);
    if (is_projects(class_of_type(type_of(use)))) add_source(instances, drops);
}

void keepers_note_flow(const char *keeper, const char *from) {
    add_source(keeper_named(keeper), keeper_named(from));
}

void keepers_note_owned_flow(const char *keeper, const char *from) {
    add_source(owned_by(keeper_named(keeper)), keeper_named(from));
}

void keepers_note_autorelease(Node *autorelease) {
    Node *target = bare(autorelease->target);
    if (is_slot(use_in(target)) && !is_in_dealloc(autorelease))
        add_origin(keeper_named(use_in(target)->variable->key), autorelease);
    if (target->operation || is_slot(use_in(target))) return;
    Keeper *instances = keeper_of_instances(type_of(target));
    if (instances) add_origin(instances, autorelease);
}

void keepers_note_unseen_use(const char *callee, Node *value) {
    trace_back(&callee_named(callee)->doubts, value);
}

void keepers_note_definition(const char *name, bool is_getter) {
    Callee *callee = callee_named(name);
    callee->is_defined = true;
    callee->makes_objects |= !is_getter;
}

static bool would_end_sooner(const Origin *origin, Need need) {
    return origin->is_leak || !origin->can_be_wrapped ||
           (need >= IN_ITS_CALLER && origin->is_in_short_pool) ||
           (need == AT_ANY_TIME && calls_reach(SHORT_POOL, origin->function));
}

static void pool(Origin *origin, Need need) {
    if (origin->dropped && !origin->dropped->is_left_owning) return;
    if (origin->dropped)
        return report(origin->place,
                      text_format("this store may leak the object of '%s', which a place that does "
                                  "not retain it may use, and ARC would end it",
                                  origin->dropped->name),
                      "release it first, or store only if it is nil");
    const Callee *callee = origin->callee ? callee_named(origin->callee) : NULL;
    if (callee && callee->is_defined && !callee->makes_objects) return;
    if (would_end_sooner(origin, need)) {
        report(origin->place,
               text_format("%s keeps this object for a place that does not retain it, and ARC "
                           "would end it sooner",
                           origin->is_leak ? "only a leak" : "perhaps only a pool"),
               "hold it in an ivar, or own it until it is no longer used");
        return;
    }
    if (origin->is_pooled) return;
    origin->is_pooled = true;
    edit_add_preamble(origin->place.source, MACRO);
    edit_wrap(origin->place, text_format("%sKEEP_IN_POOL(", origin->prefix), ")");
}

static void mark_unretained(Keeper *keeper, Need need) {
    if (keeper->need >= need) return;
    keeper->need = need;
    if (keeper->owned) mark_unretained(keeper->owned, IN_PASSING);
    FOR_EACH_ITEM(origin, keeper->origins) pool(*origin, need);
    FOR_EACH_ITEM(source, keeper->sources) mark_unretained(*source, need);
}

void keepers_mark_unretained(const Slot *slot) {
    mark_unretained(keeper_named(slot->key), slot->is_left_pointing ? AT_ANY_TIME : IN_ITS_CALLER);
}

void keepers_settle(void) {
    mark_unretained(keeper_named(UNRETAINED), IN_ITS_CALLER);
    // Pooling may add to the list.
    for (size_t index = 0; index < callees.records.count; index++) {
        Callee *callee = callees.records.items[index];
        if (!callee->is_defined) mark_unretained(&callee->doubts, IN_ITS_CALLER);
    }
    mark_unretained(keeper_named(PASSING), IN_PASSING);
}
