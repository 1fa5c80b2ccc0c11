// Questions about declarations. They ask clang, since a library's are not in the tree.
#ifndef AUTUMN_MIGRATE_DECLARATIONS_H
#define AUTUMN_MIGRATE_DECLARATIONS_H

#include "migrate/tree/syntax.h"

bool has_attribute(CXCursor declaration, enum CXCursorKind attribute);
bool is_declared_in_project(CXCursor declaration);

// Each returns something that is no class if there is none.
CXCursor class_of_type(CXType type);
CXCursor class_around(const Node *node);
CXCursor superclass_of(CXCursor class);
static inline bool is_class(CXCursor cursor) { return cursor.kind == CXCursor_ObjCInterfaceDecl; }

// The name of the class of an interface, a category or an implementation. Otherwise NULL.
const char *class_declared_by(const Node *container);
// The property whose accessor this is, or else the same cursor.
CXCursor property_behind(CXCursor callee);

// The first child of that kind, or a null cursor. It does not look past a container's head.
CXCursor child_of(CXCursor parent, enum CXCursorKind kind);

const char *key_of_ivar(const char *class_name, const char *name);
const char *class_name_of_ivar(const Variable *variable);

#endif
