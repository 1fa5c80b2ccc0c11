#include "migrate/tree/flow.h"

#include "migrate/tree/queries.h"

#include <limits.h>

// Where each kind of jump leads from the code that is being traced.
typedef struct {
    Syntax *syntax;
    Table *labels;
    Point *on_return, *on_break, *on_continue, *on_throw;
    Point *selection; // Of the switch, from which each case is reached.
} Jumps;

typedef struct {
    Point *nonzero, *zero;
} Outcomes;

// Each `trace` takes the point before a node and returns that after it. NULL is never reached.
static Point *trace(Node *node, Point *from, const Jumps *jumps);

static Point *junction(const Jumps *jumps) {
    Point *point = allocated(calloc(1, sizeof *point));
    APPEND(jumps->syntax->junctions, point);
    return point;
}

static Point *join(Point *from, Point *to, const Jumps *jumps) {
    if (!from || !to) return to;
    if (from->next[1]) {
        Point *fork = junction(jumps);
        fork->next[0] = from->next[1];
        from = from->next[1] = fork;
    }
    from->next[from->next[0] != NULL] = to;
    return to;
}

static Point *merge(Point *one, Point *other, const Jumps *jumps) {
    return join(one, join(other, junction(jumps), jumps), jumps);
}

static Point *label_named(const char *name, const Jumps *jumps) {
    typedef struct {
        const char *name;
        Point *point;
    } Label;
    Label *label = table_get(jumps->labels, name, sizeof *label);
    if (!label->point) label->point = junction(jumps);
    return label->point;
}

static enum CXBinaryOperatorKind operator_of(const Node *node) {
    return node->kind == CXCursor_BinaryOperator ? clang_getCursorBinaryOperatorKind(node->cursor)
                                                 : CXBinaryOperator_Invalid;
}

static bool is_logical(const Node *node) {
    return operator_of(node) == CXBinaryOperator_LAnd || operator_of(node) == CXBinaryOperator_LOr;
}

static Outcomes swapped(Outcomes outcomes) { return (Outcomes){outcomes.zero, outcomes.nonzero}; }

static Point *outcome(Node *tested, bool is_nonzero, Point *from, const Jumps *jumps) {
    if (is_nonzero ? is_nil(tested) : is_nonzero_constant(tested)) return NULL;
    Point *point = junction(jumps);
    point->tested = tested->operation == STORE ? tested->target : tested;
    point->is_nonzero = is_nonzero;
    return join(from, point, jumps);
}

static Outcomes trace_test(Node *node, Point *from, const Jumps *jumps) {
    node = uncast(node);
    enum CXBinaryOperatorKind kind = operator_of(node);
    if (node->kind == CXCursor_UnaryOperator &&
        clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_LNot)
        return swapped(trace_test(node->first, from, jumps));
    if ((kind == CXBinaryOperator_EQ || kind == CXBinaryOperator_NE) &&
        (is_nil(node->first) || is_nil(node->last))) {
        Outcomes outcomes = trace_test(is_nil(node->last) ? node->first : node->last, from, jumps);
        return kind == CXBinaryOperator_EQ ? swapped(outcomes) : outcomes;
    }
    if (is_logical(node)) {
        Outcomes left = trace_test(node->first, from, jumps);
        bool needs_both = kind == CXBinaryOperator_LAnd;
        Outcomes right = trace_test(node->last, needs_both ? left.nonzero : left.zero, jumps);
        return needs_both ? (Outcomes){right.nonzero, merge(left.zero, right.zero, jumps)}
                          : (Outcomes){merge(left.nonzero, right.nonzero, jumps), right.zero};
    }
    from = trace(node, from, jumps);
    return (Outcomes){outcome(node, true, from, jumps), outcome(node, false, from, jumps)};
}

static Point *trace_choice(Node *node, Point *from, const Jumps *jumps) {
    Node *test = node->first;
    // C++ may declare a variable before the test.
    for (; test->kind == CXCursor_VarDecl || test->kind == CXCursor_DeclStmt; test = test->next)
        from = trace(test, from, jumps);
    if (!test->next) return trace(test, from, jumps); // As in `if consteval`.
    Outcomes outcomes = trace_test(test, from, jumps);
    return merge(trace(test->next, outcomes.nonzero, jumps),
                 trace(test->next->next, outcomes.zero, jumps), jumps);
}

typedef struct {
    Node *start, *test, *step;
} Clauses;

// libclang leaves out the clauses that are empty, so only their places tell which is which.
static Clauses clauses_of(Node *loop) {
    Source *source = loop->place.source;
    Span open = token_at(source, token_at(source, loop->place.span.begin).end);
    unsigned first_end = token_at(source, tokens_until(source, open.end, ";").end).end;
    unsigned second_end = token_at(source, tokens_until(source, first_end, ";").end).end;
    Clauses clauses = {0};
    for (Node *each = loop->first; each != loop->last; each = each->next) {
        unsigned begin = each->place.span.begin;
        // In a macro's body they all have one place, and are taken in order.
        if (begin < first_end && !clauses.start)
            clauses.start = each;
        else if (begin < second_end && !clauses.test)
            clauses.test = each;
        else
            clauses.step = each;
    }
    return clauses;
}

static Point *trace_loop(Node *loop, Point *from, Jumps jumps) {
    Point *top = junction(&jumps), *turn = top;
    jumps.on_break = junction(&jumps);
    jumps.on_continue = junction(&jumps);
    Node *body = loop->kind == CXCursor_DoStmt ? loop->first : loop->last;
    Clauses clauses = {0};
    if (loop->kind == CXCursor_ForStmt)
        clauses = clauses_of(loop);
    else if (loop->kind == CXCursor_WhileStmt)
        clauses.test = loop->first;
    else if (loop->kind != CXCursor_DoStmt) {
        // The collection is evaluated once, and the variable is set in each turn.
        clauses.start = loop->first->next;
        join(top, jumps.on_break, &jumps);
        turn = trace(loop->first, top, &jumps);
    }
    join(trace(clauses.start, from, &jumps), top, &jumps);
    if (clauses.test) {
        Outcomes outcomes = trace_test(clauses.test, top, &jumps);
        join(outcomes.zero, jumps.on_break, &jumps);
        turn = outcomes.nonzero;
    }
    Point *again =
        trace(clauses.step, join(trace(body, turn, &jumps), jumps.on_continue, &jumps), &jumps);
    if (loop->kind == CXCursor_DoStmt) {
        Outcomes outcomes = trace_test(loop->last, again, &jumps);
        join(outcomes.zero, jumps.on_break, &jumps);
        again = outcomes.nonzero;
    }
    join(again, top, &jumps);
    return jumps.on_break;
}

static bool has_default(Node *selection) {
    for (Node *each = selection; each; each = walk(selection, each))
        if (each->kind == CXCursor_DefaultStmt && enclosing(each, CXCursor_SwitchStmt) == selection)
            return true;
    return false;
}

static Point *trace_switch(Node *node, Point *from, Jumps jumps) {
    jumps.selection = trace(node->first, from, &jumps);
    jumps.on_break = junction(&jumps);
    if (!has_default(node)) join(jumps.selection, jumps.on_break, &jumps);
    return join(trace(node->last, NULL, &jumps), jumps.on_break, &jumps);
}

static Point *trace_try(Node *node, Point *from, const Jumps *outer) {
    Node *finally = node->last->kind == CXCursor_ObjCAtFinallyStmt ? node->last : NULL;
    Point *handler = junction(outer), *end = junction(outer);
    handler->is_handler = true;
    Jumps inner = *outer;
    if (finally) inner.on_return = junction(outer);
    for (Node *each = node->first->next; each != finally; each = each->next)
        join(trace(each, handler, &inner), end, outer);
    inner.on_throw = handler;
    join(trace(node->first, from, &inner), end, outer);
    if (!finally) return end;
    end = trace(finally, join(handler, join(inner.on_return, end, outer), outer), outer);
    if (holds_kind(node, CXCursor_ReturnStmt)) join(end, outer->on_return, outer);
    return end;
}

static Point *trace_parts(Node *node, Point *from, const Jumps *jumps) {
    FOR_EACH_PART(part, node) from = trace(part, from, jumps);
    return from;
}

static Point *trace_body(Node *node, Point *from, Jumps jumps) {
    jumps.on_return = junction(&jumps);
    return join(trace_parts(node, from, &jumps), jumps.on_return, &jumps);
}

static Point *trace_inside(Node *node, Point *from, const Jumps *jumps) {
    if (is_loop(node)) return trace_loop(node, from, *jumps);
    if (is_logical(node)) {
        Outcomes outcomes = trace_test(node, from, jumps);
        return merge(outcomes.nonzero, outcomes.zero, jumps);
    }
    switch (node->kind) {
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator: return trace_choice(node, from, jumps);
    case CXCursor_SwitchStmt: return trace_switch(node, from, *jumps);
    case CXCursor_ObjCAtTryStmt:
    case CXCursor_CXXTryStmt: return trace_try(node, from, jumps);
    case CXCursor_BlockExpr:
    case CXCursor_LambdaExpr: return trace_body(node, from, *jumps);
    default: return trace_parts(node, from, jumps);
    }
}

static Point *trace(Node *node, Point *from, const Jumps *jumps) {
    if (!node) return from;
    node->point.node = node;
    if (is_case(node) || node->kind == CXCursor_LabelStmt) {
        node->function->has_labels |= !is_case(node);
        join(is_case(node) ? jumps->selection : label_named(node->name, jumps), &node->point,
             jumps);
        return trace(node->last, join(from, &node->point, jumps), jumps);
    }
    Point *after = join(trace_inside(node, from, jumps), &node->point, jumps);
    if (is_send(node) || is_throw(node)) join(after, jumps->on_throw, jumps);
    switch (node->kind) {
    case CXCursor_ReturnStmt: join(after, jumps->on_return, jumps); return NULL;
    case CXCursor_BreakStmt: join(after, jumps->on_break, jumps); return NULL;
    case CXCursor_ContinueStmt: join(after, jumps->on_continue, jumps); return NULL;
    case CXCursor_GotoStmt: join(after, label_named(node->name, jumps), jumps); return NULL;
    default:
        return is_throw(node) || is_call(node, WORDS("exit", "_exit", "abort", "__assert_fail"))
                   ? NULL
                   : after;
    }
}

void flow_trace(Syntax *syntax, Node *function) {
    Table labels = {0};
    trace_body(function, &function->point, (Jumps){.syntax = syntax, .labels = &labels})->is_exit =
        true;
}

unsigned flow_horizon(const Node *use) {
    if (!use->function || use->function->has_labels) return UINT_MAX;
    if (use->variable->last_use->function == use->function) use = use->variable->last_use;
    while (use->next_use) use = use->next_use;
    unsigned horizon = full_expression((Node *)use)->end;
    for (; use != use->function; use = use->parent)
        if (is_loop(use)) horizon = use->end;
    return horizon;
}

void flow_follow(Node *start, unsigned long states, Transfer *transfer, void *context) {
    typedef struct {
        Point *point;
        unsigned long states;
    } Departure;
    static LIST(Departure) pending;
    static unsigned long search;
    search++;
    APPEND(pending, (Departure){&start->point, states});
    while (pending.count) {
        Departure departure = pending.items[--pending.count];
        for (int index = 0; index < 2 && departure.point->next[index]; index++) {
            Point *point = departure.point->next[index];
            if (point->visit != search) point->states = 0;
            point->visit = search;
            unsigned long fresh = departure.states & ~point->states;
            point->states |= fresh;
            if (fresh && (fresh = transfer(point, fresh, context)))
                APPEND(pending, (Departure){point, fresh});
        }
    }
}
