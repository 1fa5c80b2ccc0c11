#include "migrate/ownership/conventions.h"

#include "common/text.h"

#include <ctype.h>
#include <string.h>

bool is_in_family(const char *selector, const char *family) {
    const char *rest = text_after(selector + strspn(selector, "_"), family);
    return rest && !islower((unsigned char)*rest);
}

bool has_owning_name(const char *selector) {
    for (const char *const *each = WORDS("alloc", "new", "copy", "mutableCopy", "init"); *each;
         each++)
        if (is_in_family(selector, *each)) return true;
    return false;
}

bool is_in_initializer(const Node *node) {
    const Node *method = node->function;
    return method && method->kind == CXCursor_ObjCInstanceMethodDecl &&
           is_in_family(method->name, "init") &&
           is_object_type(clang_getCursorResultType(method->cursor));
}

bool is_in_dealloc(const Node *node) {
    return node->function && node->function->kind == CXCursor_ObjCInstanceMethodDecl &&
           text_equals(node->function->name, "dealloc");
}

static bool is_result_owned(CXCursor callee, bool by_name) {
    return has_attribute(callee, CXCursor_NSReturnsRetained) ||
           (by_name && !has_attribute(callee, CXCursor_NSReturnsNotRetained));
}

bool promises_owned_result(const Node *function) {
    return is_result_owned(function->cursor,
                           is_method(function) && has_owning_name(function->name));
}

bool gives_owned_result(const Node *send) {
    return is_call(send, WORDS("NSMakeCollectable")) ||
           is_result_owned(clang_getCursorReferenced(send->cursor),
                           send->kind != CXCursor_CallExpr && has_owning_name(send->name));
}

bool is_owning_property(CXCursor property) {
    return clang_Cursor_getObjCPropertyAttributes(property, 0) &
           (CXObjCPropertyAttr_retain | CXObjCPropertyAttr_strong | CXObjCPropertyAttr_copy);
}

bool has_doubtful_name(const Node *send) {
    return is_send(send) && has_owning_name(send->name) && !is_in_family(send->name, "init") &&
           !text_is_one_of(send->name,
                           WORDS("alloc", "allocWithZone:", "new", "copy",
                                 "copyWithZone:", "mutableCopy", "mutableCopyWithZone:"));
}

static bool has_word(const char *name, const char *word) {
    for (; (name = strstr(name, word)); name++)
        if (!islower((unsigned char)name[strlen(word)])) return true;
    return false;
}

bool is_created(Node *node) {
    node = uncast(node);
    if (is_call(node, WORDS("CFMakeCollectable"))) return is_created(node->last);
    if (node->kind != CXCursor_CallExpr || !is_c_pointer(node)) return false;
    // The Create rule is only for Core Foundation's types.
    const char *type = string_of(clang_getTypeSpelling(clang_getCursorType(node->cursor)));
    return text_ends_with(type, "Ref") &&
           (has_word(node->name, "Create") || has_word(node->name, "Copy") ||
            is_call(node, WORDS("CFRetain", "CFBridgingRetain")));
}

bool is_immortal(Node *node) {
    node = uncast(node);
    if (node->kind == CXCursor_ConditionalOperator)
        return is_immortal(node->first->next) && is_immortal(node->last);
    if (node->operation == STORE) return is_immortal(node->value);
    return is_nil(node) || node->kind == CXCursor_ObjCStringLiteral;
}

bool is_plain_value(CXType type) {
    return is_type_one_of(type,
                          WORDS("NSString", "NSMutableString", "NSData", "NSMutableData",
                                "NSNumber", "NSDate", "NSCharacterSet", "NSMutableCharacterSet"));
}

bool is_collection(CXType type) {
    return is_type_one_of(type, WORDS("NSArray", "NSMutableArray", "NSDictionary",
                                      "NSMutableDictionary", "NSSet", "NSMutableSet"));
}

bool is_passive(CXType type) {
    return is_plain_value(type) || is_collection(type) ||
           is_type_one_of(type, WORDS("NSLock", "NSRecursiveLock"));
}

bool gives_shared_object(const Node *send) {
    if (!send->is_to_class) return false;
    for (const char *const *each = WORDS("shared", "default", "standard", "main"); *each; each++)
        if (is_in_family(send->name, *each)) return true;
    return text_is_one_of(send->name,
                          WORDS("null", "processInfo", "currentThread", "currentRunLoop"));
}

bool gives_part_of_receiver(const Node *send) {
    CXCursor callee = clang_getCursorReferenced(send->cursor);
    if (callee.kind == CXCursor_ObjCPropertyDecl)
        return !(clang_Cursor_getObjCPropertyAttributes(callee, 0) & CXObjCPropertyAttr_readonly);
    // A subscript has no name.
    return send->target &&
           text_is_one_of(send->name,
                          WORDS("", "objectAtIndex:", "objectForKey:", "firstObject", "lastObject",
                                "anyObject", "member:", "nextObject", "self", "delegate", "target",
                                "object", "superview", "window", "nonretainedObjectValue"));
}

bool adds_to_receiver(const Node *node) {
    return node->kind == CXCursor_ObjCMessageExpr && node->target &&
           (is_in_family(node->name, "add") || is_in_family(node->name, "insert") ||
            is_in_family(node->name, "set"));
}

bool may_keep_unretained(const Node *send) {
    if (is_call(send, WORDS("objc_setAssociatedObject")))
        return !strstr(source_text(send->last->place), "_RETAIN") &&
               !strstr(source_text(send->last->place), "_COPY");
    if (adds_to_receiver(send) &&
        is_type_one_of(type_of(bare(send->target)), WORDS("NSHashTable", "NSMapTable")))
        return true;
    CXCursor callee = clang_getCursorReferenced(send->cursor);
    if ((!send->is_accessor && !text_after(send->name, "set")) || is_declared_in_project(callee))
        return false;
    callee = property_behind(callee);
    return callee.kind == CXCursor_ObjCPropertyDecl && !is_owning_property(callee);
}

bool only_reads_or_copies(const Node *send) {
    const char *name = send->name;
    if (send->kind != CXCursor_CallExpr) return !strstr(name, "NoCopy") && strstr(name, "Bytes:");
    return text_after(name, "mem") || text_ends_with(name, "printf") ||
           (text_after(name, "str") && !text_after(name, "strtok") && !strchr(name, '_')) ||
           is_call(send, WORDS("puts", "fputs", "read", "write", "fread", "fwrite", "NSLog"));
}

bool is_unretained_by_custom(const char *selector, unsigned position) {
    const char *colon = strchr(selector, ':');
    for (; colon && position > 0; position--) colon = strchr(colon + 1, ':');
    for (const char *const *each = WORDS("delegate", "dataSource", "target", "observer",
                                         "nonretainedObject", "nextResponder");
         colon && *each; each++) {
        size_t size = strlen(*each);
        if ((size_t)(colon - selector) >= size && strncasecmp(colon - size, *each, size) == 0)
            return !text_after(selector, "remove");
    }
    return false;
}
