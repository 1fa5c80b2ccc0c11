// Turns the statements from a pool's creation to its drain into an @autoreleasepool. Nothing is
// changed unless every use of the pool's variable fits that shape.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"
#include "migrate/tree/flow.h"

typedef enum { OPEN, CLOSE, LEAVE, RENEW, FORGET } Role;

typedef struct {
    Role role;
    Node *statement;
    Node *partner; // The drain of a creation, if it has one, the body of the loop of a
                   // renewal, or the jump that leaves.
} Step;

static Node *statement_of(Node *action) {
    return action->kind == CXCursor_VarDecl ? action->parent : dressed(action);
}

static bool creates(Node *action) {
    if (!action || action->operation != STORE) return false;
    Node *value = bare(action->value);
    return is_message(value, "new") ||
           (is_message(value, "init") && value->target && is_message(bare(value->target), "alloc"));
}

static bool is_exit_from_main(Node *statement) {
    return is_call(bare(statement), WORDS("exit")) && is_in_main(statement) &&
           is_written_out(bare(statement));
}

// What main's outermost pool holds then lasts for good.
static bool is_left_by_exit(const Node *open) {
    Node *body = open->parent;
    return body->parent == open->function && is_exit_from_main(body->last) &&
           !holds_kind(body, CXCursor_ReturnStmt);
}

// It neither sees nor is seen by the -dealloc methods that a drain runs.
static bool is_independent(Node *expression) {
    for (Node *each = expression; each; each = walk(expression, each)) {
        bool makes_value = each->is_to_class && is_passive(type_of(each)) &&
                           each->kind == CXCursor_ObjCMessageExpr && !each->first;
        if (makes_value) continue;
        if (is_slot(each) || each->kind == CXCursor_MemberRefExpr ||
            each->kind == CXCursor_ArraySubscriptExpr ||
            (each->kind == CXCursor_UnaryOperator && is_c_pointer(each->first)) || is_effect(each))
            return false;
    }
    return true;
}

// The next statement that ARC leaves anything of.
static Node *statement_left_after(Node *statement) {
    Node *next = statement->next;
    while (next && (next->kind == CXCursor_NullStmt ||
                    ((bare(next)->operation == RETAIN || bare(next)->operation == AUTORELEASE) &&
                     is_independent(next))))
        next = next->next;
    return next;
}

// After a drain that is not the last, the pool's block must be left at once.
static bool leaves_at_once(Node *drain, const Node *open) {
    Node *next = statement_left_after(drain);
    if (!next || drain->parent->kind != CXCursor_CompoundStmt) return false;
    if (is_exit_from_main(next)) return is_independent(bare(next)->last);
    if (next->kind == CXCursor_ReturnStmt) return is_independent(next);
    if (next->kind != CXCursor_BreakStmt && next->kind != CXCursor_ContinueStmt) return false;
    for (const Node *outer = drain->parent; outer != open->parent; outer = outer->parent)
        if (is_loop(outer) ||
            (outer->kind == CXCursor_SwitchStmt && next->kind == CXCursor_BreakStmt))
            return false;
    return true;
}

static Node *body_of_loop(const Node *loop) {
    return loop->kind == CXCursor_DoStmt ? loop->first : loop->last;
}

// The body of the innermost loop around a drain that is followed by a new pool, or NULL.
static Node *renewed_body(Node *use, const Node *open) {
    Node *drain = statement_of(action_on(use)),
         *next = use->next_use ? action_on(use->next_use) : NULL;
    if (!creates(next) || statement_of(next) != drain->next) return NULL;
    for (Node *outer = drain; outer != open->parent; outer = outer->parent)
        if (is_loop(outer))
            return body_of_loop(outer)->kind == CXCursor_CompoundStmt ? body_of_loop(outer) : NULL;
    return NULL;
}

static bool drains(Node *use, const Node *open) {
    Node *action = use ? action_on(use) : NULL;
    return open && is_giving_up(action) && action->operation != AUTORELEASE &&
           is_discarded(action) && holds(open->parent, use);
}

// As in `if (pool != nil) { [pool drain]; pool = [NSAutoreleasePool new]; }`.
static bool guards_renewal(Node *use, const Node *open) {
    Node *test = full_expression(use), *guard = test->parent, *body = test->next;
    bool asks_if_open = uncast(test) == use ||
                        (test->kind == CXCursor_BinaryOperator && is_nil(test->last) &&
                         clang_getCursorBinaryOperatorKind(test->cursor) == CXBinaryOperator_NE);
    return guard->kind == CXCursor_IfStmt && guard->first == test && asks_if_open &&
           body == guard->last && drains(use->next_use, open) &&
           renewed_body(use->next_use, open) &&
           body->first == statement_of(action_on(use->next_use)) && body->first->next == body->last;
}

typedef LIST(Step) Steps;

// Returns the use that does not fit, or the creation that is never drained, or NULL.
static Node *plan(Node *declaration, Steps *steps) {
    Node *open = NULL;
    size_t opening = 0;
    for (Node *use = declaration; use; use = use->next_use) {
        Node *action = action_on(use);
        if ((use == declaration && !creates(action)) || guards_renewal(use, open)) continue;
        if (!action || (action != declaration && !is_discarded(action))) return use;
        Node *statement = statement_of(action);
        bool is_drain = drains(use, open);
        if (creates(action) && !open && statement->parent->kind == CXCursor_CompoundStmt) {
            open = statement;
            opening = steps->count;
            APPEND(*steps, (Step){OPEN, statement, NULL});
        } else if (!open && action->operation == STORE && is_nil(action->value)) {
            APPEND(*steps, (Step){FORGET, statement, NULL});
        } else if (is_drain && statement->parent == open->parent && !drains(use->next_use, open)) {
            steps->items[opening].partner = statement;
            APPEND(*steps, (Step){CLOSE, statement, NULL});
            open = NULL;
        } else if (is_drain && renewed_body(use, open)) {
            APPEND(*steps, (Step){RENEW, statement, renewed_body(use, open)});
            use = use->next_use;
        } else if (is_drain && leaves_at_once(statement, open)) {
            APPEND(*steps, (Step){LEAVE, statement, statement_left_after(statement)});
        } else {
            return use;
        }
    }
    return open && is_left_by_exit(open) ? NULL : open;
}

static void note_short_pool(Node *first, const Node *last, Node *scope) {
    for (Node *each = first; each && each->order < last->end; each = walk(first->function, each))
        each->short_pool = scope;
}

typedef struct {
    const Node *open, *drain;
    const Variable *pool;
    bool is_abandoned;
} Stay;

static unsigned long watch_stay(const Point *point, unsigned long states, void *context) {
    Stay *stay = context;
    Node *node = point->node;
    if (node && node->variable == stay->pool && is_giving_up(action_on(node))) return 0;
    // Nothing runs after main.
    stay->is_abandoned |= node ? node->order < stay->open->order || node->order >= stay->drain->end
                               : point->is_exit && !is_in_main(stay->open);
    return stay->is_abandoned ? 0 : states;
}

// Code that jumps out without a drain leaves its objects to an outer pool.
static bool is_ever_abandoned(Node *open, const Node *drain) {
    Node *store = open->kind == CXCursor_DeclStmt ? open->first : bare(open);
    Stay stay = {open, drain, use_in(store->target)->variable, false};
    flow_follow(store, 1, watch_stay, &stay);
    return stay.is_abandoned;
}

typedef struct {
    const Node *body;
    const Variable *pool;
    bool is_noticed;
} Turn;

static bool could_use_unretained(Node *node) {
    if (is_send(node)) return !node->target || !is_passive(type_of(bare(node->target)));
    return node->variable &&
           (holds_objects(type_of(node)) ? is_slot(node)
                                         : is_c_pointer(node) && node->previous_use);
}

static unsigned long watch_turn(const Point *point, unsigned long states, void *context) {
    enum { DURING = 1, AFTER = 2 };
    Turn *turn = context;
    Node *node = point->node;
    if (point->tested && !point->is_nonzero && point->tested->variable == turn->pool) return 0;
    if (!node) return states;
    if (node->variable == turn->pool && is_giving_up(action_on(node))) return 0;
    if (node == turn->body || node->kind == CXCursor_ContinueStmt || !holds(turn->body, node))
        states = AFTER;
    turn->is_noticed |= (states & AFTER) && could_use_unretained(node);
    return states;
}

// The pool of a turn will end with that turn. The old one lasted until the next drain.
static bool is_earlier_end_noticed(Node *renewal, const Node *body) {
    Turn turn = {body, use_in(renewal->target)->variable, false};
    flow_follow(renewal, 1, watch_turn, &turn);
    return turn.is_noticed;
}

// ARC autoreleases what is stored through a parameter, and the pool would end it too soon.
static void check_out_parameters(Node *open, const Node *drain) {
    for (Node *each = open; each && each != drain; each = walk(open->parent, each)) {
        if (!each->variable || each->variable->storage != PARAMETER ||
            !is_object_type(clang_getPointeeType(type_of(each))))
            continue;
        const Node *user = dressed(each)->parent;
        if (user->kind == CXCursor_ObjCMessageExpr || user->kind == CXCursor_CallExpr ||
            (user->kind == CXCursor_UnaryOperator &&
             dressed((Node *)user)->parent->operation == STORE))
            report(
                each->place,
                text_format("an object is passed out through '%s' from inside a pool", each->name),
                "keep it in a local variable, and store it after the pool");
    }
}

static void return_instead_of_exit(Node *call) {
    Source *source = call->place.source;
    Span name = token_at(source, call->place.span.begin), open = token_at(source, name.end);
    Span close = token_closing(source, open.begin);
    edit_replace((Place){source, {name.begin, open.end}}, "return ");
    edit_replace((Place){source, close}, "");
}

static void mark_handled(Node *statement) {
    for (Node *each = statement; each; each = walk(statement, each)) each->is_handled = true;
}

static void open_block(Node *open, Node *drain) {
    Place body = open->parent->place;
    check_out_parameters(open, drain);
    if (drain && is_ever_abandoned(open, drain)) note_short_pool(open, drain, open->parent);
    if (!drain)
        edit_insert(body.source, body.span.end - 1, text_format("}%s", body.source->newline));
    edit_replace(statement_place(open),
                 text_format("%s@autoreleasepool {", drain ? hoist_declarations(open, drain) : ""));
}

static void carry_out(const Step *step) {
    Node *statement = step->statement, *partner = step->partner;
    switch (step->role) {
    case OPEN: open_block(statement, partner); break;
    case CLOSE: edit_replace(statement_place(statement), "}"); break;
    case FORGET: rewrite_remove(bare(statement)); break;
    case LEAVE:
        rewrite_remove(bare(statement));
        note_short_pool(statement, partner, partner);
        if (is_exit_from_main(partner)) return_instead_of_exit(bare(partner));
        break;
    case RENEW:
        rewrite_remove(bare(statement));
        rewrite_remove(bare(statement->next));
        if (is_earlier_end_noticed(bare(statement->next), partner))
            note_short_pool(partner, partner, partner);
        edit_insert(partner->place.source, partner->place.span.begin, "@autoreleasepool ");
        break;
    }
}

static bool is_in_macro(const Step *step) {
    Node *statement = step->statement;
    return statement->operation != CREATE_POOL && !is_written_out(bare(statement));
}

void rule_pool(Node *node) {
    if (node->kind == CXCursor_ObjCAutoreleasePoolStmt) check_out_parameters(node->first, NULL);
    if (node->kind == CXCursor_ObjCIvarDecl && is_pool(node))
        report(node->place, "a pool is kept in an ivar", "use @autoreleasepool within one method");
    if (node->kind != CXCursor_VarDecl || !is_pool(node)) return;
    Steps steps = {0};
    Node *misfit =
        is_local(node) && node->parent->first == node->parent->last ? plan(node, &steps) : node;
    for (Node *use = node; use; use = use->next_use)
        mark_handled(action_on(use) ? action_on(use) : use);
    if (misfit) {
        bool is_open = !misfit->variable;
        report(misfit->place,
               is_open ? "this pool is not drained in the block that makes it"
                       : "this use of a pool does not fit the block of an @autoreleasepool",
               "drain it at the end of that block, and elsewhere only just before leaving it");
        return;
    }
    // GNUstep's ENTER_POOL has its own form for ARC, and the check of the result reports others.
    FOR_EACH_ITEM(step, steps)
        if (is_in_macro(step)) return;
    if (!creates(action_on(node))) edit_remove(statement_place(node->parent));
    FOR_EACH_ITEM(step, steps) carry_out(step);
}
