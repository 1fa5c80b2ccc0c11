#include "migrate/ownership/uses.h"

#include "migrate/tree/flow.h"

#include <limits.h>

static bool is_init_message(const Node *node) {
    return node->kind == CXCursor_ObjCMessageExpr && is_in_family(node->name, "init") &&
           is_object(node);
}

Node *carrier(Node *node) {
    for (;;) {
        node = dressed(node);
        Node *parent = node->parent;
        bool is_branch = parent->kind == CXCursor_ConditionalOperator && node != parent->first;
        if (!is_branch && !(is_init_message(parent) && parent->target == node)) return node;
        node = parent;
    }
}

Node *subject(Node *node) {
    for (node = bare(node); is_init_message(node) && node->target;) node = bare(node->target);
    return use_in(node);
}

Node *holder_of(Node *node) {
    Node *top = carrier(node);
    return is_stored(top) && is_object(top->parent->target) ? use_in(top->parent->target) : NULL;
}

// As in `x = [x retain]`.
static bool is_restatement(Node *store) {
    if (store->operation != STORE || store->target == store) return false;
    Node *value = bare(store->value);
    return (value->operation == RETAIN || value->operation == AUTORELEASE) &&
           is_same_place(value->target, store->target);
}

Node *action_on(Node *use) {
    if (use->operation == STORE) return use;
    if (clang_isDeclaration(use->kind)) return NULL;
    Node *top = use;
    if (is_array(type_of(use)))
        while (is_cast(top->parent) ||
               (top->parent->kind == CXCursor_ArraySubscriptExpr && top == top->parent->first))
            top = top->parent;
    top = carrier(top);
    Node *action = top->parent;
    if (!action->operation || action->target != top || is_restatement(action)) return NULL;
    // Otherwise the new reference goes elsewhere.
    return action->operation != RETAIN || is_discarded(action) ||
                   is_restatement(dressed(action)->parent)
               ? action
               : NULL;
}

bool is_overwritten(Node *use) {
    const Node *action = action_on(use);
    return action && action->operation == STORE;
}

bool is_filled(Node *use) {
    const Node *head = use->kind == CXCursor_VarDecl ? use->parent : use;
    return (head->parent->kind == CXCursor_ObjCForCollectionStmt && head == head->parent->first) ||
           is_address(dressed(use)->parent);
}

Node *call_filling(Node *use) {
    if (!is_object(use) || !is_address(dressed(use)->parent)) return NULL;
    Node *argument = dressed(dressed(use)->parent), *call = argument->parent;
    return is_send(call) && is_object_type(clang_getPointeeType(type_of(argument))) ? call : NULL;
}

bool is_decoded(Node *use) {
    if (!is_object(use) || !use->variable || use->variable->storage != IVAR ||
        !is_address(dressed(use)->parent))
        return false;
    Node *call = dressed(use)->parent->parent;
    while (is_cast(call) || call->kind == CXCursor_ParenExpr) call = call->parent;
    return (is_message(call, "decodeValueOfObjCType:at:") ||
            is_message(call, "decodeValueOfObjCType:at:size:")) &&
           !(next_events(call, use, RETAINED | GIVEN_UP | STORED) & (RETAINED | GIVEN_UP | STORED));
}

Node *lone_autorelease_of(Node *use) {
    Node *retain = dressed(use)->parent,
         *user = retain->operation == RETAIN ? dressed(retain)->parent : NULL;
    return user && user->operation == AUTORELEASE && is_discarded(user) ? user : NULL;
}

Node *first_use(Node *use) {
    while (use->previous_use) use = use->previous_use;
    return use;
}

Node *last_use(Node *use) {
    while (use->next_use) use = use->next_use;
    return use;
}

Node *block_sharing(Node *use) {
    Node *block = enclosing(use, CXCursor_BlockExpr);
    const Node *declaration = is_local(use) ? use->variable->declaration : NULL;
    return block && declaration && !holds(block, declaration) &&
                   token_find(declaration->place, "__block").end
               ? block
               : NULL;
}

typedef struct {
    Node *place, *statement;
    const Variable *variable;
    unsigned wanted, found, horizon;
} Search;

static unsigned events_at_use(Node *use, const Search *search) {
    if (clang_isDeclaration(use->kind)) return STORED;
    if (is_filled(use)) return READ | STORED;
    Node *action = action_on(use);
    if (!action)
        return READ | (is_returned(carrier(use)) ? RETURNED : 0) |
               (is_slot(holder_of(use)) ? PUT_IN_SLOT : 0);
    // A store happens only once its value is ready.
    if (action->value) return 0;
    // It may be another element, or another object's ivar.
    if (!is_same_place(search->place, is_object(use) ? use : action->target)) return READ;
    return READ | (action->operation == RETAIN ? RETAINED : GIVEN_UP);
}

static bool is_wanted_place(Node *node, const Search *search) {
    const Node *use = use_in(node);
    return use && use->variable == search->variable && is_same_place(node, search->place);
}

static unsigned events_at(const Point *point, const Search *search) {
    Node *node = point->node;
    if (point->is_exit) return FUNCTION_ENDS;
    if (point->tested)
        return !point->is_nonzero && is_wanted_place(point->tested, search) ? FOUND_NIL : 0;
    if (!node) return 0;
    if (node->variable == search->variable) return events_at_use(node, search);
    if (is_send(node)) return holds(search->statement, node) ? 0 : OTHER_CODE_RUNS;
    bool stores = node->value || node->operation == DESTROY;
    if (!stores || !is_wanted_place(node->target, search) || is_restatement(node)) return 0;
    return node->operation == ASSIGN ? READ | GIVEN_UP | STORED : STORED;
}

static unsigned long look(const Point *point, unsigned long states, void *context) {
    Search *search = context;
    if (point->node && point->node->order >= search->horizon) return 0;
    unsigned events = events_at(point, search);
    if (!(events & search->wanted)) return states;
    search->found |= events;
    return 0;
}

unsigned next_events(Node *node, Node *place, unsigned wanted) {
    Search search = {place, full_expression(node), use_in(place)->variable, wanted, 0, UINT_MAX};
    if (!(wanted & (OTHER_CODE_RUNS | FUNCTION_ENDS))) search.horizon = flow_horizon(use_in(place));
    flow_follow(node, 1, look, &search);
    return search.found;
}

enum { MAY_HOLD = 1, HOLDS_NOTHING = 2 };

static unsigned long watch_slot(const Point *point, unsigned long states, void *context) {
    const Search *search = context;
    Node *node = point->node;
    if (node && node->order >= search->horizon) return 0;
    unsigned events = events_at(point, search);
    bool is_taken = node && node->variable == search->variable && node->ownership;
    if (is_taken || events & (GIVEN_UP | FOUND_NIL)) states = HOLDS_NOTHING;
    if (!node || !node->value || !(events & STORED)) return states;
    node->may_drop |= states & MAY_HOLD;
    return is_immortal(node->value) ? HOLDS_NOTHING : MAY_HOLD;
}

void find_drops(Node *first) {
    Node *store = first;
    while (store && !(is_own_slot(store) && is_object(store) && is_overwritten(store)))
        store = store->next_use;
    if (!store || !first->function) return;
    Search search = {store, NULL, first->variable, .horizon = flow_horizon(first)};
    bool is_new = first->variable->storage == IVAR && is_in_initializer(first);
    flow_follow(first->function, is_new ? HOLDS_NOTHING : MAY_HOLD, watch_slot, &search);
}

// A block or a pointer can read the variable at any time.
static bool is_shared(Node *use) {
    if (!is_local(use) || !use->variable->declaration) return false;
    for (use = first_use(use); use; use = use->next_use) {
        Node *user = dressed(use)->parent;
        if (is_address(user) && is_stored(dressed(user))) return true;
        if (block_sharing(use) && !action_on(use)) return true;
    }
    return false;
}

bool is_read_after(Node *node, Node *place) {
    return is_shared(use_in(place)) || (next_events(node, place, READ | STORED) & READ);
}
