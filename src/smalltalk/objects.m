// What every object understands.
#include "smalltalk/blocks.h"
#include "smalltalk/calls.h"

static bool is_less(id object, id other) { return is_true([object isLessThan:other]); }

void autumn_smalltalk_check_self(id self, id cls, const char *line) {
    if (is_kind(self, cls)) return;
    autumn_smalltalk_line = line;
    raise_at_line([STConversionError class], @"self is %@, which has no variables of %@",
                  summary_of(self), cls);
}

@implementation NSObject (Smalltalk)

// clang-format off
+ (ST_BOXED)basicNew { return [[self alloc] autorelease]; }

- (ST_BOXED)yourself { return self; }
- (ST_BOXED)value { return self; }
- (ST_BOXED)isNil { return FALSE_OBJECT; }
- (ST_BOXED)notNil { return TRUE_OBJECT; }
- (ST_BOXED)isNumber { return FALSE_OBJECT; }
- (ST_BOXED)isInteger { return FALSE_OBJECT; }
- (ST_BOXED)isFloat { return FALSE_OBJECT; }
- (ST_BOXED)isSymbol { return FALSE_OBJECT; }
- (ST_BOXED)isString { return st_boolean(is_kind(self, [NSString class])); }
- (ST_BOXED)isIdenticalTo:(id)other { return st_boolean(self == other); }
- (ST_BOXED)isNotIdenticalTo:(id)other { return st_boolean(self != other); }
- (ST_BOXED)isNotEqualTo:(id)other { return st_boolean(![self isEqual:other]); }
- (ST_BOXED)className { return public_class_name(self); }

- (ST_BOXED)ifNil:(id)block { return self; }
- (ST_BOXED)ifNotNil:(id)block { return call_with_optional(block, self); }
- (ST_BOXED)ifNil:(id)other ifNotNil:(id)block { return call_with_optional(block, self); }
- (ST_BOXED)ifNotNil:(id)block ifNil:(id)other { return call_with_optional(block, self); }

// A class that has < gets the others.
- (ST_BOXED)isGreaterThan:(id)other { return st_boolean(is_less(other, self)); }
- (ST_BOXED)isLessThanOrEqualTo:(id)other { return st_boolean(!is_less(other, self)); }
- (ST_BOXED)isGreaterThanOrEqualTo:(id)other { return st_boolean(!is_less(self, other)); }
- (ST_BOXED)min:(id)other { return is_less(other, self) ? other : self; }
- (ST_BOXED)max:(id)other { return is_less(self, other) ? other : self; }
// clang-format on

- (ST_BOXED)between:(id)least and:(id)most {
    return st_boolean(is_true([least isLessThanOrEqualTo:self]) &&
                      is_true([self isLessThanOrEqualTo:most]));
}

- (ST_BOXED)isKindOf:(id)cls {
    if (!object_isClass(cls)) raise_unfit(cls, "a class");
    return st_boolean([self isKindOfClass:cls]);
}

- (ST_BOXED)isMemberOf:(id)cls {
    return st_boolean([self class] == cls);
}

- (ST_BOXED)respondsTo:(id)name {
    return st_boolean([self respondsToSelector:selector_of(name)]);
}

- (ST_BOXED)perform:(id)name {
    return perform(self, name, (id[MOST_ARGUMENTS]){0}, 0);
}

- (ST_BOXED)perform:(id)name with:(id)first {
    return perform(self, name, (id[MOST_ARGUMENTS]){first}, 1);
}

- (ST_BOXED)perform:(id)name with:(id)first with:(id)second {
    return perform(self, name, (id[MOST_ARGUMENTS]){first, second}, 2);
}

- (ST_BOXED)perform:(id)name withArguments:(id)list {
    id arguments[MOST_ARGUMENTS] = {0};
    return perform(self, name, arguments, spread_arguments(list, arguments));
}

- (ST_BOXED)error:(id)text {
    return [(id)[NSException class] signal:text];
}

- (ST_BOXED)assert:(id)condition {
    if (!is_true(call0(condition))) raise_at_line([NSException class], @"an assertion has failed");
    return self;
}

- (ST_BOXED)subclassResponsibility {
    raise_at_line([NSException class], @"the class %@ has to supply this method", [self class]);
}

@end
