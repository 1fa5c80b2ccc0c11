// Takes out retains and releases. A release becomes a store of nil wherever that is needed for the
// object to end at the same point.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"
#include "migrate/ownership/keepers.h"

static void store_nil(Node *node) {
    if (is_statement(node))
        rewrite_around_target(node, "", " = nil");
    else
        rewrite_around_target(node, "(void)(", " = nil)");
}

static Node *statement_after(Node *node) {
    node = dressed(node);
    // The usual test of whether there is anything to release.
    if (node->parent->kind == CXCursor_CompoundStmt && node->parent->first == node && !node->next &&
        node->parent->parent->kind == CXCursor_IfStmt)
        node = node->parent;
    if (node->parent->kind == CXCursor_IfStmt && node->parent->first->next == node && !node->next)
        node = node->parent;
    bool is_in_sequence = node->parent->kind == CXCursor_CompoundStmt ||
                          node->parent->kind == CXCursor_BinaryOperator;
    return is_in_sequence && node->next ? bare(node->next) : NULL;
}

// The next store releases the object, and nothing can tell the difference.
static bool is_replaced_at_once(Node *node, const Node *use) {
    Node *next = statement_after(node);
    if (!next || next->operation != STORE || !is_same_place(next->target, node->target))
        return false;
    Node *value = bare(next->value);
    if (is_message(value, "copy") && value->target) value = value->target;
    return !has_effects(value) || mentions(value, use->variable) || is_plain_value(type_of(use));
}

// A return ends these before it ends a variable that is declared outside them.
static bool is_enclosed_apart(const Node *node, const Node *declaration) {
    for (const Node *outer = node; !holds(outer, declaration); outer = outer->parent)
        if (outer->kind == CXCursor_ObjCAutoreleasePoolStmt || outer->kind == CXCursor_BlockExpr)
            return true;
    return node->short_pool;
}

// ARC releases variables at the end of their scope, the last one first.
static bool ends_with_scope(Node *node, const Node *use) {
    const Node *declaration = use->variable->declaration;
    Node *statement = dressed(node), *next = statement->next;
    if (!declaration || use->variable->storage != LOCAL ||
        statement->parent->kind != CXCursor_CompoundStmt)
        return false;
    if (!next) return declaration->parent->parent == statement->parent;
    if (next->kind == CXCursor_ReturnStmt)
        return !has_effects(next) && !is_enclosed_apart(node, declaration);
    if (bare(next)->operation != RELEASE) return false;
    Node *other = use_in(bare(next)->target);
    if (!is_local(other)) return false;
    // A pool's block starts where the pool is made.
    const Node *start = other->variable->declaration;
    if (is_pool(other))
        for (start = other; start && !is_overwritten((Node *)start);) start = start->previous_use;
    return start && start->order < declaration->order && ends_with_scope(bare(next), other);
}

static bool is_assignable(const Node *node, Node *use) {
    const Node *block = enclosing(node, CXCursor_BlockExpr),
               *declaration = use->variable->declaration;
    if (!is_local(use)) return true;
    if (!declaration || clang_isConstQualifiedType(type_of(use))) return false;
    if (declaration->parent->parent->kind == CXCursor_ObjCForCollectionStmt) return false;
    return !block || holds(block, declaration) || token_find(declaration->place, "__block").end;
}

// An exception leaves a frame without releasing its variables.
static bool is_near_exception(Node *node) {
    Node *next = statement_after(node);
    return enclosing(node, CXCursor_ObjCAtTryStmt) || (next && is_throw(bare(next)));
}

// Without ARC a block does not retain a __block variable. With it, only nil ends that reference.
// That is right if no later call of a block can read the variable.
static bool can_clear_in_block(Node *node, Node *use, const Node *block) {
    bool is_always_run = dressed(node)->parent == body_of(block->first);
    for (Node *each = first_use(use); each; each = each->next_use)
        if (block_sharing(each) && !action_on(each) &&
            (!is_always_run || !holds(block, each) || each->order > use->order))
            return false;
    return true;
}

// False if the variable is no such one, or if the block goes on to store in it.
static bool give_up_in_block(Node *node) {
    Node *use = use_in(node->target);
    const Node *block = use ? block_sharing(use) : NULL;
    if (!block || is_plain_value(type_of(use))) return false;
    Node *next = use->next_use;
    if (next && holds(block, next) && is_overwritten(next)) return false;
    if (node->operation == RELEASE && can_clear_in_block(node, use, block))
        store_nil(node);
    else
        report(node->place,
               text_format("ARC would have the block go on retaining '%s', which may make a cycle",
                           use->name),
               "set it to nil here");
    return true;
}

static void release_local(Node *node, Node *use) {
    bool can_wait = !node->is_in_definition && !is_near_exception(node) &&
                    (ends_with_scope(node, use) || is_plain_value(type_of(use)));
    (can_wait || !is_assignable(node, use) || is_read_after(node, node->target) ? rewrite_remove
                                                                                : store_nil)(node);
}

static void release_slot(Node *node) {
    bool can_go =
        clear_after_last_use(node) || is_left_to_arc(node) || is_read_after(node, node->target);
    (can_go ? rewrite_remove : store_nil)(node);
}

// An initializer that fails.
static void release_self(Node *node) {
    bool ends_sooner = is_near_exception(node) ||
                       next_events(node, node->target, OTHER_CODE_RUNS | STORED) & OTHER_CODE_RUNS;
    bool uses_super = false;
    for (Node *each = node; each; each = walk(node->function, each))
        uses_super |= each->is_to_super;
    (ends_sooner && !uses_super && !is_read_after(node, node->target) ? store_nil
                                                                      : rewrite_remove)(node);
}

static void release(Node *node) {
    Node *use = use_in(node->target), *value = bare(node->target);
    if (!use) {
        if (is_owned(value) || (is_cast(value) && is_c_pointer(value->last)))
            rewrite_unwrap(node, "(void)");
    } else if (is_self(use)) {
        if (is_in_initializer(node)) release_self(node);
    } else if (is_replaced_at_once(node, use)) {
        rewrite_remove(node);
    } else {
        is_slot(use) ? release_slot(node) : release_local(node, use);
    }
}

static void drop(Node *node) {
    if (!is_discarded(node) && node->operation != RELEASE)
        rewrite_unwrap(node, "");
    else if (has_effects(node->target))
        rewrite_unwrap(node, "(void)");
    else
        rewrite_remove(node);
}

// It was not made here, so a caller may be one of its methods. ARC does not retain `self`.
static bool may_be_running(Node *autorelease) {
    Node *target = bare(autorelease->target), *use = use_in(target);
    if (is_passive(type_of(target)) || type_of(target).kind == CXType_BlockPointer) return false;
    bool is_result = is_returned(carrier(autorelease));
    if (target->operation == RETAIN) return is_discarded(autorelease);
    if (!is_local(use)) return is_slot(use);
    for (Node *each = first_use(use); each; each = each->next_use) {
        const Node *action = action_on(each);
        Node *value = action && action->value ? bare(action->value) : NULL;
        if (value && is_slot(use_in(value))) return true;
        if (!is_result && action && (value ? value : action)->operation == RETAIN) return true;
    }
    return false;
}

// An autorelease on its own stays, as KEEP_IN_POOL, if anything turns out to need the pool.
static void autorelease(Node *node) {
    Node *use = subject(node->target);
    bool is_needed = may_be_running(node);
    if (is_needed) keepers_note_value(PASSING, node);
    if (!is_discarded(node) || node->is_in_definition ||
        (is_slot(use) && is_in_dealloc(node) && !is_needed)) {
        drop(node);
        return;
    }
    const Origin *origin = origin_at(node);
    // A local variable gets a precise lifetime instead.
    Node *retained =
        bare(node->target)->operation == RETAIN ? use_in(bare(node->target)->target) : NULL;
    if (!use && !is_local(retained)) keepers_note_value(UNRETAINED, node);
    edits_only_if(&origin->is_pooled, true);
    rewrite_unwrap(node, "");
    edits_only_if(&origin->is_pooled, false);
    has_effects(node->target) ? rewrite_unwrap(node, "(void)") : rewrite_remove_alone(node);
    edits_always();
}

static void assign(Node *node) {
    Source *source = node->place.source;
    const char *copy = text_equals(node->name, "ASSIGNCOPY")          ? " copy]"
                       : text_equals(node->name, "ASSIGNMUTABLECOPY") ? " mutableCopy]"
                                                                      : "";
    bool is_alone = is_statement(node);
    edit_replace((Place){source, {node->place.span.begin, node->target_text.begin}},
                 is_alone ? "" : "(");
    edit_replace((Place){source, {node->target_text.end, node->value_text.begin}},
                 *copy ? " = [" : " = ");
    edit_replace((Place){source, {node->value_text.end, node->place.span.end}},
                 text_format("%s%s", copy, is_alone ? "" : ")"));
}

// The second half of `[_name release]; _name = nil;`.
static bool clears_released_ivar(Node *store) {
    Node *use = use_in(store->target);
    return use && use->previous_use && is_nil(store->value) &&
           is_giving_up(action_on(use->previous_use)) && is_written_out(store) &&
           is_statement(store);
}

void rule_counting(Node *node, bool is_counted) {
    bool only_gives_up = node->operation == RELEASE || node->operation == AUTORELEASE;
    if (is_counted && only_gives_up && give_up_in_block(node)) return;
    switch (node->operation) {
    case RETAIN: drop(node); break;
    case AUTORELEASE: (is_counted ? autorelease : drop)(node); break;
    case RELEASE:
        if (!is_counted || (use_in(node->target) && has_effects(node->target)))
            drop(node);
        else
            release(node);
        break;
    case DESTROY: (is_left_to_arc(node) ? rewrite_remove : store_nil)(node); break;
    case ASSIGN: assign(node); break;
    case SUPER_DEALLOC:
        if (is_in_dealloc(node))
            rewrite_remove(node);
        else
            report(node->place, "[super dealloc] is sent outside -dealloc",
                   "release the object instead");
        break;
    case STORE:
        if (is_in_dealloc(node) && clears_released_ivar(node) && is_left_to_arc(node))
            rewrite_remove(node);
        break;
    default: break;
    }
}
