// Exceptions, and those that the core raises.
#include "core/strings.h"

#include <objc/hooks.h>
#include <objc/objc-exception.h>

NSExceptionName const NSGenericException = @"NSGenericException",
                      NSRangeException = @"NSRangeException",
                      NSInvalidArgumentException = @"NSInvalidArgumentException",
                      NSInternalInconsistencyException = @"NSInternalInconsistencyException",
                      NSMallocException = @"NSMallocException";

@implementation NSException

+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(NSString *)reason
                          userInfo:(NSDictionary *)userInfo {
    return autorelease([[self alloc] initWithName:name reason:reason userInfo:userInfo]);
}

- (instancetype)initWithName:(NSExceptionName)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo {
    // Smalltalk sends this again to give an exception another text.
    [_name autorelease], [_reason autorelease], [_userInfo autorelease];
    _name = [name copy];
    _reason = [reason copy];
    _userInfo = [userInfo copy];
    return self;
}

- (void)raise {
    @throw self;
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... {
    (void)WITH_ARGUMENTS(format, ([self raise:name format:format arguments:arguments], 0));
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format arguments:(va_list)arguments {
    NSString *reason = autorelease(string_create_formatted(format, arguments));
    [[self exceptionWithName:name reason:reason userInfo:nil] raise];
}

- (NSString *)description {
    return [self reason] ?: [self name] ?: [super description];
}

// The runtime adds this to its message if nothing catches the exception.
- (const char *)_uncaughtText {
    return [[NSString stringWithFormat:@"%@: %@", [self name], [self reason]] UTF8String];
}

- (id)copyWithZone:(NSZone *)zone {
    return retain(self);
}

- (void)dealloc {
    release(_name), release(_reason), release(_userInfo);
    [super dealloc];
}

@end

NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void) {
    return load_acquire(&_objc_unexpected_exception);
}

void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler) {
    objc_setUncaughtExceptionHandler(handler);
}

void raise_with(NSExceptionName name, NSString *format, ...) {
    NSString *reason =
        autorelease(WITH_ARGUMENTS(format, string_create_formatted(format, arguments)));
    @throw [NSException exceptionWithName:name reason:reason userInfo:nil];
}

void raise_error(NSExceptionName name, const char *where, const char *format, ...) {
    char problem[512];
    WITH_ARGUMENTS(format, vsnprintf(problem, sizeof problem, format, arguments));
    raise_with(name, @"*** %s: %s", where, problem);
}

void raise_out_of_memory(size_t count, size_t size) {
    raise_with(NSMallocException, @"*** cannot allocate %zu times %zu bytes", count, size);
}

void raise_mutation(id collection) {
    raise_with(NSGenericException, @"*** Collection <%s: %p> was mutated while being enumerated.",
               object_getClassName(collection), collection);
}

void raise_abstract(id object, const char *where) {
    raise_error(NSInvalidArgumentException, where, "the class %s has to supply this method",
                object_getClassName(object));
}

void raise_unrecognized(id receiver, SEL selector) {
    bool is_class = object_isClass(receiver);
    raise_with(NSInvalidArgumentException, @"%c[%s %s]: unrecognized selector sent to %s %p",
               is_class ? '+' : '-', object_getClassName(receiver), sel_getName(selector),
               is_class ? "class" : "instance", receiver);
}

void raise_bad_index(size_t index, size_t count, const char *where) {
    if (!count) raise_error(NSRangeException, where, "index %zu beyond bounds: it is empty", index);
    raise_error(NSRangeException, where, "index %zu beyond bounds [0 .. %zu]", index, count - 1);
}

void raise_bad_range(NSRange range, size_t count, const char *where) {
    raise_error(NSRangeException, where, "range {%lu, %lu} out of bounds; the length is %zu",
                range.location, range.length, count);
}
