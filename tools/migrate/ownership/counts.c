#include "migrate/ownership/counts.h"

#include "migrate/tree/flow.h"
#include "migrate/tree/rewrite.h"

unsigned ownership_of(Node *node) {
    node = bare(node);
    if (is_immortal(node)) return 0;
    if (node->operation) return node->operation == RETAIN ? OWNED : BORROWED;
    if (node->variable)
        return node->variable->is_followed || node->ownership ? node->ownership : BORROWED;
    if (node->kind == CXCursor_ConditionalOperator)
        return ownership_of(node->first->next) | ownership_of(node->last);
    if (!is_object(node)) return BORROWED;
    return (is_cast(node) ? is_created(node->last) : is_send(node) && gives_owned_result(node))
               ? OWNED
               : BORROWED;
}

bool is_acquired(Node *use) {
    Node *action = action_on(use);
    if (!action) return use->is_consumed;
    if (action->operation == STORE) return is_owned(action->value);
    return action->operation == RETAIN || action->operation == ASSIGN;
}

// The state of one variable on one path.
enum { NIL = -1, MOST = 3 };
typedef enum { UNKNOWN, CLEAR, SET } Flag;

typedef struct {
    int count;       // Or NIL.
    bool is_excused; // It is no leak to leave with this count, such as after an exception.
    Flag flag;
} State;

enum { COUNTS = MOST - NIL + 1 };

static unsigned long bit_of(State state) {
    return 1UL << (state.count - NIL + COUNTS * (state.is_excused + 2 * state.flag));
}

static State state_of(int bit) {
    return (State){bit % COUNTS + NIL, bit / COUNTS % 2, bit / COUNTS / 2};
}

typedef struct {
    Node *declaration, *scope;
    const Variable *flag; // As in `if (is_mine) [object release]`.
    unsigned horizon;
    bool owns, is_settled, is_lost;
} Tally;

static void abandon(Tally *tally, State state) {
    tally->is_lost |= state.count > 0 && !state.is_excused;
}

static unsigned long store(Tally *tally, State old, unsigned ownership, bool is_excused) {
    abandon(tally, old);
    tally->owns |= ownership & OWNED;
    return (ownership ? 0 : bit_of((State){NIL, false, old.flag})) |
           (ownership & OWNED ? bit_of((State){1, is_excused, old.flag}) : 0) |
           (ownership & BORROWED ? bit_of((State){0, false, old.flag}) : 0);
}

static State give_up(Tally *tally, State state, Node *release) {
    release->is_overreleased |= state.count == 0;
    tally->is_settled |= state.count > 0;
    state.count -= state.count > 0;
    return state;
}

static unsigned long pass_action(Tally *tally, State state, Node *action) {
    if (action->operation == STORE)
        return store(tally, state, ownership_of(action->value), is_slot(use_in(action->value)));
    if (action->operation == ASSIGN)
        return store(tally, give_up(tally, state, action), is_immortal(action->value) ? 0 : OWNED,
                     false);
    return store(tally, state, 0, false);
}

static unsigned long pass_use(Tally *tally, State state, Node *use) {
    Node *action = action_on(use);
    if (use->kind == CXCursor_ParmDecl)
        return store(tally, state, use->is_consumed ? OWNED : BORROWED, false);
    if (is_filled(use))
        return state.count > 0 ? bit_of(state) : store(tally, state, BORROWED, false);
    if (use == tally->declaration)
        return action ? pass_action(tally, state, use) : store(tally, state, 0, false);
    if (state.count == NIL || (action && action->value)) return bit_of(state);
    bool hands_over = state.count > 0 && use->may_hand_over;
    use->ownership |= hands_over ? OWNED : BORROWED;
    if (is_giving_up(action)) {
        state = give_up(tally, state, action);
    } else if (action) {
        tally->owns = true;
        state.count += state.count < MOST;
    } else if (hands_over && (holder_of(use) || is_returned(carrier(use)))) {
        state = give_up(tally, state, use);
    }
    return bit_of(state);
}

static unsigned long pass_test(const Tally *tally, State state, const Point *point) {
    const Variable *tested = uncast(point->tested)->variable;
    Flag outcome = point->is_nonzero ? SET : CLEAR;
    if (tested == tally->declaration->variable && outcome == CLEAR) state.count = NIL;
    if (!tested || tested != tally->flag) return bit_of(state);
    if (state.flag != UNKNOWN && state.flag != outcome) return 0;
    state.flag = outcome;
    return bit_of(state);
}

static Flag pass_flag(const Tally *tally, Flag flag, Node *node) {
    if (node->operation == STORE && bare(node->target)->variable == tally->flag)
        return is_nil(node->value) ? CLEAR : is_nonzero_constant(node->value) ? SET : UNKNOWN;
    // Only a read goes through a conversion.
    return node->variable == tally->flag && !is_cast(node->parent) ? UNKNOWN : flag;
}

// rules/pools.c makes a return of this.
static bool is_drain_before_exit(Node *node) {
    Node *next = is_giving_up(node) ? dressed(node)->next : NULL;
    return next && is_call(bare(next), WORDS("exit")) && is_pool(bare(node->target));
}

static unsigned long pass(Tally *tally, State state, const Point *point) {
    Node *node = point->node;
    const Variable *variable = tally->declaration->variable;
    if (point->is_exit || (node && (!holds(tally->scope, node) || is_drain_before_exit(node)))) {
        abandon(tally, state);
        return 0;
    }
    if (node && node->order >= tally->horizon && state.count <= 0) return 0;
    if (point->tested) return pass_test(tally, state, point);
    state.is_excused |= point->is_handler;
    if (!node) return bit_of(state);
    if (tally->flag) state.flag = pass_flag(tally, state.flag, node);
    if (node->variable == variable) return pass_use(tally, state, node);
    Node *use = node->value || node->operation == DESTROY ? bare(node->target) : NULL;
    return use && use->variable == variable && action_on(use) == node
               ? pass_action(tally, state, node)
               : bit_of(state);
}

static unsigned long pass_all(const Point *point, unsigned long states, void *tally) {
    unsigned long result = 0;
    for (; states; states &= states - 1)
        result |= pass(tally, state_of(__builtin_ctzl(states)), point);
    return result;
}

static const Variable *flag_guarding(Node *release) {
    const Node *choice = enclosing(release, CXCursor_IfStmt);
    if (!choice) return NULL;
    Node *use = choice->first;
    while (!use->variable && use->first) use = use->first;
    return is_local(use) && !is_object(use) ? use->variable : NULL;
}

static bool may_hand_over(Node *use) {
    Node *top = carrier(use);
    if (!is_stored(top) && !is_returned(top)) return false;
    unsigned claims = GIVEN_UP;
    if (promises_owned_result(use->function)) claims |= RETURNED;
    if (is_local(holder_of(use))) claims |= PUT_IN_SLOT;
    return !(next_events(use, use, claims | STORED) & claims);
}

static bool lasts_until_exit(Node *declaration) {
    if (!is_in_main(declaration) || is_plain_value(type_of(declaration))) return false;
    for (Node *use = declaration; use; use = use->next_use) {
        if (!is_acquired(use)) continue;
        Node *value = is_overwritten(use) ? bare(action_on(use)->value) : NULL;
        if (!value || !is_send(value) || has_doubtful_name(value) || !is_written_out(value))
            return false;
    }
    return true;
}

static void follow(Node *declaration) {
    bool is_parameter = declaration->kind == CXCursor_ParmDecl;
    Tally tally = {.declaration = declaration,
                   .scope = is_parameter ? declaration->parent : declaration->parent->parent};
    bool counts = false;
    for (Node *use = declaration; use; use = use->next_use) {
        Node *action = action_on(use);
        counts |= is_acquired(use) || is_giving_up(action);
        if (is_giving_up(action) && !tally.flag) tally.flag = flag_guarding(action);
    }
    if (!counts) return;
    declaration->variable->is_followed = true;
    tally.horizon = flow_horizon(declaration);
    for (Node *use = declaration->next_use; use; use = use->next_use) {
        use->ownership = 0;
        use->may_hand_over = may_hand_over(use);
        if (action_on(use)) action_on(use)->is_overreleased = false;
    }
    flow_follow(declaration, pass_use(&tally, (State){.count = NIL}, declaration), pass_all,
                &tally);
    declaration->leak = tally.owns && !tally.is_settled ? LEAKS_ALWAYS
                        : tally.is_lost                 ? LEAKS_ON_A_PATH
                                                        : NO_LEAK;
    if (declaration->leak == LEAKS_ALWAYS && lasts_until_exit(declaration))
        declaration->leak = LASTS_UNTIL_EXIT;
}

// An array's elements cannot be told apart, and a caught exception has no declaration to start at.
static void follow_roughly(Node *first) {
    bool acquires = false, gives_up = false;
    for (Node *use = first; use; use = use->next_use) {
        acquires |= is_acquired(use);
        gives_up |= is_giving_up(action_on(use));
    }
    for (Node *use = first; use; use = use->next_use)
        if (is_giving_up(action_on(use))) action_on(use)->is_overreleased = !acquires;
    first->leak = acquires && !gives_up ? LEAKS_ALWAYS : NO_LEAK;
}

// As in `old = _name; _name = [name retain]; [old release];`.
static bool is_taken_from_slot(Node *use) {
    Node *local = holder_of(use);
    if (!is_local(local) || !is_object(use)) return false;
    unsigned in_slot = next_events(use, use, GIVEN_UP | STORED);
    unsigned claims = GIVEN_UP | (promises_owned_result(use->function) ? RETURNED : 0);
    return in_slot == STORED &&
           (next_events(carrier(use)->parent, local, claims | STORED) & claims);
}

static void note_release(Node *node) {
    bool is_pool_block = node->kind == CXCursor_ObjCAutoreleasePoolStmt;
    if (!is_pool_block && (!is_giving_up(node) || node->operation == AUTORELEASE ||
                           is_plain_value(type_of(bare(node->target)))))
        return;
    // The end of a block comes after all that it holds.
    unsigned order = is_pool_block ? node->end : node->order;
    for (Node *outer = node->parent; outer != node->function; outer = outer->parent)
        if (outer->last_release < order) outer->last_release = order;
}

void counts_follow(Node *function) {
    int copies = 0;
    for (Node *each = function; each; each = walk(function, each)) {
        note_release(each);
        if (!each->variable || clang_isDeclaration(each->kind)) continue;
        if (is_slot(each) && is_taken_from_slot(each)) each->ownership = OWNED;
        copies += is_local(each) && is_local(holder_of(each));
    }
    // Each round follows a reference through one more variable.
    enum { MOST_COPIES = 4 };
    for (int round = 0; round <= copies && round <= MOST_COPIES; round++)
        for (Node *each = function; each; each = walk(function, each))
            if (is_local(each) && !each->previous_use)
                (clang_isDeclaration(each->kind) && is_object(each) ? follow
                                                                    : follow_roughly)(each);
}
