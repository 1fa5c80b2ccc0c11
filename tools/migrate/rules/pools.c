// Turns the statements from a pool's creation to its drain into an @autoreleasepool. Nothing is
// changed unless every use of the pool's variable fits that shape.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/ownership.h"
#include "migrate/tree/rewrite.h"

typedef enum { OPEN, CLOSE, LEAVE, RENEW, FORGET } Role;

typedef struct {
    Role role;
    Node *statement;
    Node *partner; // The drain of a creation, if it has one, or the loop of a renewal.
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
    return is_call(bare(statement), WORDS("exit")) &&
           text_equals(statement->function->name, "main") &&
           !enclosing(statement, CXCursor_BlockExpr) && is_written_out(bare(statement));
}

// After a drain in a branch, the pool's block must be left at once.
static bool leaves_at_once(Node *drain, const Node *open) {
    Node *next = drain->next;
    if (!next || drain->parent->kind != CXCursor_CompoundStmt) return false;
    if (is_exit_from_main(next)) return !has_effects(bare(next)->last);
    if (next->kind == CXCursor_ReturnStmt) return !has_effects(next);
    if (next->kind != CXCursor_BreakStmt && next->kind != CXCursor_ContinueStmt) return false;
    for (const Node *outer = drain->parent; outer != open->parent; outer = outer->parent)
        if (is_loop(outer) ||
            (outer->kind == CXCursor_SwitchStmt && next->kind == CXCursor_BreakStmt))
            return false;
    return true;
}

static Node *loop_inside(Node *node, const Node *open) {
    for (; node != open->parent; node = node->parent)
        if (is_loop(node)) return node;
    return NULL;
}

typedef LIST(Step) Steps;

// Returns the use that does not fit, or NULL.
static Node *plan(Node *declaration, Steps *steps) {
    Node *open = NULL;
    size_t opening = 0;
    for (Node *use = declaration; use; use = use->next_use) {
        Node *action = action_on(use);
        if (use == declaration && !creates(action)) continue;
        if (!action || (action != declaration && !is_discarded(action))) return use;
        Node *statement = statement_of(action),
             *next = use->next_use ? action_on(use->next_use) : NULL;
        bool drains = open && is_giving_up(action) && action->operation != AUTORELEASE &&
                      holds(open->parent, use);
        if (creates(action)) {
            if (open || statement->parent->kind != CXCursor_CompoundStmt) return use;
            open = statement;
            opening = steps->count;
            APPEND(*steps, (Step){OPEN, statement, NULL});
        } else if (!open && action->operation == STORE && is_nil(action->value)) {
            APPEND(*steps, (Step){FORGET, statement, NULL});
        } else if (drains && statement->parent == open->parent) {
            steps->items[opening].partner = statement;
            APPEND(*steps, (Step){CLOSE, statement, NULL});
            open = NULL;
        } else if (drains && creates(next) && statement_of(next) == statement->next &&
                   loop_inside(statement, open)) {
            APPEND(*steps, (Step){RENEW, statement, loop_inside(statement, open)});
            use = use->next_use;
        } else if (drains && leaves_at_once(statement, open)) {
            APPEND(*steps, (Step){LEAVE, statement, NULL});
        } else {
            return use;
        }
    }
    return open && open->parent->parent == open->function && ends_by_exit(open->function) ? NULL
                                                                                          : open;
}

static bool is_used_after(const Node *declaration, const Node *drain) {
    const Node *use = declaration;
    while (use->next_use) use = use->next_use;
    return drain && declaration->variable && use->order >= drain->end;
}

static const char *line_break_at(const Node *statement) {
    Source *source = statement->place.source;
    unsigned begin = statement->place.span.begin;
    if (!source_starts_line(source, begin)) return " ";
    return text_format("%s%s", source->newline,
                       source_text((Place){source, {source_line_start(source, begin), begin}}));
}

// Declares before the pool what is still used after it.
static const char *hoist(Node *open, const Node *drain) {
    const char *hoisted = "";
    for (Node *statement = open->next; statement != drain; statement = statement->next) {
        if (statement->kind != CXCursor_DeclStmt) continue;
        FOR_EACH_PART(each, statement) {
            if (!is_used_after(each, drain)) continue;
            Source *source = each->place.source;
            Span name = token_at(source, name_offset(each));
            if (statement->first != statement->last || !is_local(each) ||
                clang_isConstQualifiedType(type_of(each)) ||
                !token_is_one_of(source, token_at(source, name.end), WORDS("=", ";")) ||
                type_of(each).kind == CXType_Record) {
                report(each->place,
                       text_format("'%s' is declared inside a pool and used after it", each->name),
                       "declare it before the pool");
                continue;
            }
            unsigned begin = statement->place.span.begin;
            each->is_hoisted = true;
            hoisted = text_format(
                "%s%s%s;%s", hoisted, source_text((Place){source, {begin, name.end}}),
                needs_precise_lifetime(each) ? " " PRECISE_LIFETIME : "", line_break_at(open));
            if (each->value)
                edit_replace((Place){source, {begin, name.begin}}, "");
            else
                edit_remove(statement_place(statement));
        }
    }
    return hoisted;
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
    Span close = token_at(source, tokens_until(source, open.end, "").end);
    edit_replace((Place){source, {name.begin, open.end}}, "return ");
    edit_replace((Place){source, close}, "");
}

static void mark_handled(Node *statement) {
    for (Node *each = statement; each; each = walk(statement, each)) each->is_handled = true;
}

static void carry_out(const Step *step) {
    Node *statement = step->statement;
    if (step->role == OPEN) {
        check_out_parameters(statement, step->partner);
        Place body = statement->parent->place;
        if (!step->partner)
            edit_insert(body.source, body.span.end - 1, text_format("}%s", body.source->newline));
        edit_replace(statement_place(statement),
                     text_format("%s@autoreleasepool {", hoist(statement, step->partner)));
    } else if (step->role == CLOSE) {
        edit_replace(statement_place(statement), "}");
    } else {
        rewrite_remove(bare(statement));
    }
    if (step->role == LEAVE && is_exit_from_main(statement->next))
        return_instead_of_exit(bare(statement->next));
    if (step->role != RENEW) return;
    rewrite_remove(bare(statement->next));
    Node *body =
        step->partner->kind == CXCursor_DoStmt ? step->partner->first : step->partner->last;
    if (body->kind == CXCursor_CompoundStmt)
        edit_insert(body->place.source, body->place.span.begin, "@autoreleasepool ");
}

static bool is_in_macro(const Step *step) {
    Node *statement = step->statement;
    return statement->operation != CREATE_POOL && !is_written_out(bare(statement));
}

void rule_pool(Node *node) {
    if (node->kind == CXCursor_ObjCIvarDecl && is_pool(node))
        report(node->place, "a pool is kept in an ivar", "use @autoreleasepool within one method");
    if (node->kind != CXCursor_VarDecl || !is_pool(node)) return;
    Steps steps = {0};
    Node *misfit =
        is_local(node) && node->parent->first == node->parent->last ? plan(node, &steps) : node;
    for (Node *use = node; use; use = use->next_use)
        mark_handled(action_on(use) ? action_on(use) : use);
    if (misfit) {
        bool is_open = steps.count && !misfit->variable;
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
