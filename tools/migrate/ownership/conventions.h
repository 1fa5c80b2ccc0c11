// What names, attributes and types say about ownership, by Cocoa's conventions.
#ifndef AUTUMN_MIGRATE_CONVENTIONS_H
#define AUTUMN_MIGRATE_CONVENTIONS_H

#include "migrate/tree/queries.h"

bool is_in_family(const char *selector, const char *family);
bool has_owning_name(const char *selector);
bool is_in_initializer(const Node *node);
bool is_in_dealloc(const Node *node);

bool promises_owned_result(const Node *function);
bool gives_owned_result(const Node *send);
bool is_owning_property(CXCursor property);
// Such as -newLine, whose author may never have meant an owned result.
bool has_doubtful_name(const Node *send);
// The expression is a Core Foundation pointer that someone must give up.
bool is_created(Node *node);

// It is nil or a literal, for which counts do not matter.
bool is_immortal(Node *node);
// A string or the like: no program can see when it ends, as long as it outlives its uses.
bool is_plain_value(CXType type);
bool is_collection(CXType type);
// A plain value, a collection or a lock. None of them does anything unless it is asked to.
bool is_passive(CXType type);

// These are for the methods of libraries, whose code cannot be read.
bool gives_shared_object(const Node *send);
bool gives_part_of_receiver(const Node *send);
bool adds_to_receiver(const Node *node);
// Whether the argument is a delegate or the like.
bool is_unretained_by_custom(const char *selector, unsigned position);
// Its declaration, its receiver's class or its arguments show that it may keep without a retain.
bool may_keep_unretained(const Node *send);
// It is known to be done with the bytes that it is given when it returns.
bool only_reads_or_copies(const Node *send);

#endif
