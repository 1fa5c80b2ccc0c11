// -dealloc and -finalize.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/facts.h"
#include "migrate/ownership/uses.h"

#include <string.h>

static bool is_about_own_ivar(Node *node) {
    const Node *use = use_in(node->target);
    return is_in_dealloc(node) && !node->is_in_definition && is_own_slot(use) &&
           use->variable->storage == IVAR && !has_effects(node->target) &&
           text_equals(class_name_of_ivar(use->variable), node->function->parent->name);
}

// As in `self.name = nil`, which is only another release.
static bool clears_property(Node *self) {
    Node *user = dressed(self)->parent;
    if (user->is_accessor) user = dressed(user)->parent;
    return (user->operation == STORE || text_after(user->name, "set")) && is_nil(user->last);
}

// The last place after the node at which the method may read the ivar, or NULL. After a plain
// release, it may still count on another owner of the object.
static Node *last_reader_after(Node *node) {
    const Variable *ivar = use_in(node->target)->variable;
    Node *last = NULL;
    for (Node *each = node; (each = walk(node->function, each));) {
        bool passes_self =
            is_self(each) && !dressed(each)->parent->variable && !clears_property(each);
        if (!holds(node, each) && (passes_self || (each->variable == ivar && !action_on(each))))
            last = each;
    }
    return last;
}

static bool gives_up_another_after(Node *node) {
    const Variable *ivar = use_in(node->target)->variable;
    for (Node *each = node; (each = walk(node->function, each));)
        if (is_slot(each) && each->variable != ivar && action_on(each)) return true;
    return false;
}

// A plain release of an ivar does not count, since that is put off too.
static bool clears_another_before(Node *release, const Node *reader) {
    const Variable *ivar = use_in(release->target)->variable;
    for (Node *each = release; each != reader; each = walk(release->function, each)) {
        const Node *action = is_slot(each) && each->variable != ivar ? action_on(each) : NULL;
        if (action ? action->value || action->operation == DESTROY
                   : is_self(each) && !dressed(each)->parent->variable && clears_property(each))
            return true;
    }
    return false;
}

// ARC releases ivars after the superclass's -dealloc, and in an order of its own. The end of one
// object may need another that is released later, through a pointer that does not retain it.
static bool can_end_last(Node *node, Node *from) {
    CXCursor superclass = superclass_of(class_around(node));
    bool is_own = is_class(superclass) && is_declared_in_project(superclass);
    bool is_above_root = is_own || (is_class(superclass) && is_class(superclass_of(superclass)));
    if (next_events(from, node->target, OTHER_CODE_RUNS)) return false;
    if (!is_plain_value(type_of(bare(node->target))))
        return !is_above_root && !gives_up_another_after(node);
    // The superclass's -dealloc can call this class's methods, which may test the ivar.
    return node->operation == RELEASE ? !is_own : !is_above_root;
}

bool is_left_to_arc(Node *node) { return is_about_own_ivar(node) && can_end_last(node, node); }

bool clear_after_last_use(Node *release) {
    Node *statement = is_about_own_ivar(release) ? last_reader_after(release) : NULL;
    if (!statement) return false;
    if (clears_another_before(release, statement)) facts_note_lingering(use_in(release->target));
    while (statement->parent != body_of(release->function)) statement = statement->parent;
    if (statement->next && !is_plain_value(type_of(bare(release->target))) &&
        !can_end_last(release, statement))
        rewrite_insert_before(statement->next,
                              text_format("%s = nil;", source_text((Place){release->spelling.source,
                                                                           release->target_text})));
    return true;
}

static void remove_method(const Node *method) {
    Source *source = method->place.source;
    Place place = method->place;
    unsigned next = source_next_line(source, place.span.end),
             after = source_next_line(source, next);
    // The blank line after it goes too.
    if (token_at(source, place.span.end).begin >= after &&
        !strchr(source_text((Place){source, {place.span.end, after}}), '/') &&
        source_starts_line(source, place.span.begin))
        place.span.end = next;
    edit_remove(place);
}

static Node *method_beside(const Node *method, const char *name) {
    FOR_EACH_PART(each, method->parent)
        if (each->kind == CXCursor_ObjCInstanceMethodDecl && text_equals(each->name, name))
            return each;
    return NULL;
}

static bool is_left_empty(const Node *body) {
    FOR_EACH_PART(statement, body)
        if (!statement->is_removed && statement->kind != CXCursor_NullStmt) return false;
    // Comments and preprocessor lines are kept, and so the method is.
    const char *text = source_text(body->place);
    return !strchr(text, '#') && !strstr(text, "//") && !strstr(text, "/*");
}

static void convert_finalize(Node *method) {
    for (Node *each = method; each; each = walk(method, each))
        if (is_message(each, "finalize") && each->is_to_super) rewrite_remove(each);
    if (is_left_empty(method->last))
        remove_method(method);
    else
        edit_replace((Place){method->place.source, token_find(method->place, "finalize")},
                     "dealloc");
}

static void check_chaining(Node *method) {
    Node *last = NULL;
    FOR_EACH_PART(each, method->last)
        if (each->kind != CXCursor_NullStmt) last = each;
    if (!last || bare(last)->operation != SUPER_DEALLOC)
        report(method->place,
               "-dealloc does not end with [super dealloc], which ARC always sends last",
               "make that its last statement, or leave this file out");
    for (Node *each = method; each; each = walk(method, each)) {
        if (each->kind != CXCursor_ReturnStmt || enclosing(each, CXCursor_BlockExpr)) continue;
        Node *before = statement_before(each);
        if (!before || bare(before)->operation != SUPER_DEALLOC)
            report(each->place, "-dealloc returns without [super dealloc], which ARC always sends",
                   "let the object end, or leave this file out");
    }
}

void rule_dealloc(Node *node, bool is_counted) {
    if (node->kind != CXCursor_ObjCInstanceMethodDecl || !body_of(node)) return;
    if (!is_counted && text_equals(node->name, "finalize")) convert_finalize(node);
    if (!is_in_dealloc(node)) return;
    if (is_counted) check_chaining(node);
    if (is_left_empty(node->last))
        remove_method(node);
    else if (!is_counted)
        report(node->place, "this -dealloc never ran under the collector, and would now",
               method_beside(node, "finalize") ? "merge it with -finalize"
                                               : "remove it, or rename it -finalize");
}
