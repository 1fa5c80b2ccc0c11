// Messages and calls that ARC accepts only in another form.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/slots.h"
#include "migrate/ownership/uses.h"

void rule_initializer(Node *node) {
    if (node->kind != CXCursor_ObjCMessageExpr || !is_in_initializer(node) ||
        !is_in_family(node->name, "init") || !is_object(node) || node->is_in_definition)
        return;
    if (!node->is_to_super && !(node->target && bare(node->target)->kind == CXCursor_ObjCSelfExpr))
        return;
    Node *user = dressed(node)->parent;
    if (user->kind == CXCursor_ReturnStmt ||
        (user->operation == STORE && bare(user->target)->kind == CXCursor_ObjCSelfExpr))
        return;
    if (is_slot(holder_of(node)) && !node->is_to_super)
        return report(node->place,
                      text_format("ARC takes '%s' for an initializer of self", node->name),
                      "rename it");
    bool is_alone = is_statement(node);
    edit_wrap(node->place, is_alone ? "self = " : "(self = ", is_alone ? "" : ")");
}

// ARC writes an out-parameter back only to a local variable, so a strong slot goes through one.
// An unretained slot takes the callee's autoreleased object as it always did.
static void pass_slot_out(Node *call, Node *argument, Node *use, bool is_counted) {
    static const bool ALWAYS = true;
    const bool *is_strong = is_counted ? &slot_named(use->variable->key)->is_strong : &ALWAYS;
    const char *slot = source_text(use->place), *local = text_format("%s_out", use->name);
    const char *type = string_of(clang_getTypeSpelling(clang_getCursorType(use->cursor)));
    bool has_result = !is_discarded(call) && type_of(call).kind != CXType_Void;
    edits_only_if(is_strong, true);
    edit_wrap(call->place,
              text_format("({ __auto_type %s = %s; %s", local, slot,
                          has_result ? "__auto_type result_ = " : ""),
              text_format("; %s = %s; %s})", slot, local, has_result ? "result_; " : ""));
    edit_replace(use->place, local);
    edits_only_if(is_strong, false);
    edit_wrap(argument->place, text_format("(%s __autoreleasing *)(void *)", type), "");
    edits_always();
}

void rule_out_parameters(Node *node, bool is_counted) {
    Node *call = is_slot(node) && !clang_isDeclaration(node->kind) ? call_filling(node) : NULL;
    // What cannot be changed here is reported by the check of the result.
    if (call && is_written_out(call) && is_written_out(node) && !has_effects(node))
        pass_slot_out(call, dressed(node)->parent, node, is_counted);
}

// Several classes declare the selector with different types. The cast names the one whose
// declaration clang has been using.
void rule_ambiguous_message(Node *node) {
    if (node->kind != CXCursor_ObjCMessageExpr || !node->target || !is_object(node->target) ||
        !is_written_out(node))
        return;
    CXCursor owner = clang_getCursorSemanticParent(clang_getCursorReferenced(node->cursor));
    if (owner.kind == CXCursor_ObjCCategoryDecl) owner = child_of(owner, CXCursor_ObjCClassRef);
    const char *name = string_of(clang_getCursorSpelling(owner));
    const char *cast =
        text_format(owner.kind == CXCursor_ObjCProtocolDecl ? "(id<%s>)" : "(%s *)", name);
    bool is_simple = bare(node->target)->variable || is_send(bare(node->target));
    edit_wrap(node->target->place, is_simple ? cast : text_format("%s(", cast),
              is_simple ? "" : ")");
}
