#include "migrate/tree/declarations.h"

#include "common/text.h"
#include "migrate/tree/queries.h"

#include <string.h>

static enum CXChildVisitResult find_child(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    CXCursor *wanted = data;
    if (cursor.kind == wanted->kind) *wanted = cursor;
    bool is_member =
        clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_TemplateTypeParameter;
    return wanted->data[0] || is_member || clang_isStatement(cursor.kind) ? CXChildVisit_Break
                                                                          : CXChildVisit_Continue;
}

CXCursor child_of(CXCursor parent, enum CXCursorKind kind) {
    CXCursor wanted = {.kind = kind};
    clang_visitChildren(parent, find_child, &wanted);
    return wanted.data[0] ? wanted : clang_getNullCursor();
}

bool has_attribute(CXCursor declaration, enum CXCursorKind attribute) {
    return clang_Cursor_hasAttrs(declaration) &&
           !clang_Cursor_isNull(child_of(declaration, attribute));
}

bool is_declared_in_project(CXCursor declaration) {
    CXFile file;
    clang_getFileLocation(clang_getCursorLocation(declaration), &file, NULL, NULL, NULL);
    const Source *source = source_of_file(file);
    return source && source->is_editable;
}

CXCursor class_of_type(CXType type) {
    return clang_getTypeDeclaration(clang_getPointeeType(clang_getCanonicalType(type)));
}

CXCursor class_around(const Node *node) {
    const Node *category = enclosing(node, CXCursor_ObjCCategoryImplDecl);
    if (category)
        return clang_getCursorReferenced(child_of(category->cursor, CXCursor_ObjCClassRef));
    const Node *implementation = enclosing(node, CXCursor_ObjCImplementationDecl);
    return implementation ? clang_getCanonicalCursor(implementation->cursor)
                          : clang_getNullCursor();
}

CXCursor superclass_of(CXCursor class) {
    return clang_getCursorReferenced(child_of(class, CXCursor_ObjCSuperClassRef));
}

const char *class_declared_by(const Node *container) {
    if (container->kind == CXCursor_ObjCCategoryDecl)
        return string_of(
            clang_getCursorSpelling(child_of(container->cursor, CXCursor_ObjCClassRef)));
    bool is_named =
        is_class(container->cursor) || container->kind == CXCursor_ObjCImplementationDecl;
    return is_named ? container->name : NULL;
}

// A synthesized accessor has the place of its property.
CXCursor property_behind(CXCursor callee) {
    if (callee.kind != CXCursor_ObjCInstanceMethodDecl) return callee;
    CXCursor there =
        clang_getCursor(clang_Cursor_getTranslationUnit(callee), clang_getCursorLocation(callee));
    return there.kind == CXCursor_ObjCPropertyDecl ? there : callee;
}

// An ivar's key is its USR, clang's name for it across files.
static const char IVAR_PREFIX[] = "c:objc(cs)";

const char *key_of_ivar(const char *class_name, const char *name) {
    return text_format("%s%s@%s", IVAR_PREFIX, class_name, name);
}

const char *class_name_of_ivar(const Variable *variable) {
    const char *name = text_after(variable->key, IVAR_PREFIX);
    return name ? allocated(strndup(name, strcspn(name, "@"))) : "";
}
