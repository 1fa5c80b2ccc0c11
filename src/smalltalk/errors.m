// Exceptions: raising them with their Smalltalk line, and handling them.
#include "smalltalk/collections.h"

static NSString *const TEXT_KEY = @"messageText";

// clang-format off
@implementation STMessageNotUnderstood @end
@implementation STBlockCannotReturn @end
@implementation STWrongArgumentCount @end
@implementation STZeroDivide @end
@implementation STConversionError @end
@implementation STNotFound @end
// clang-format on

// Ends a handler early.
@interface AutumnHandlerExit : STUnwinding {
  @public
    id exception, result; // Both are autoreleased.
    bool retries;
}
@end

@implementation AutumnHandlerExit
- (const char *)_uncaughtText {
    return "return: or retry was sent to an exception that is not being handled";
}
@end

static _Noreturn void leave_handler(id exception, id result, bool retries) {
    AutumnHandlerExit *leaving = [[AutumnHandlerExit new] autorelease];
    leaving->exception = exception;
    leaving->result = [[result retain] autorelease];
    leaving->retries = retries;
    @throw leaving;
}

static NSString *name_of_class(Class cls) {
    if (cls == [NSException class]) return @"Error";
    NSString *name = NSStringFromClass(cls);
    return [name hasPrefix:@"ST"] && class_getSuperclass(cls) == [NSException class]
               ? [name substringFromIndex:2]
               : name;
}

static NSString *with_line(NSString *text) {
    const char *line = autumn_smalltalk_line;
    return line ? [NSString stringWithFormat:@"%s: %@", line, text] : text;
}

// A subclass may have a #name that means something else.
static NSString *own_name(NSException *exception) {
    IMP getter = [NSException instanceMethodForSelector:@selector(name)];
    return ((id(*)(id, SEL))(void *)getter)(exception, @selector(name));
}

static id with_text(NSException *exception, NSString *name, NSString *reason, id text) {
    NSMutableDictionary *info = [NSMutableDictionary dictionaryWithDictionary:[exception userInfo]];
    info[TEXT_KEY] = text;
    return [exception initWithName:name reason:reason userInfo:info];
}

static _Noreturn void raise_named(NSException *exception, NSString *name, NSString *text) {
    @throw with_text(exception, name, with_line(text), text);
}

void raise_at_line(Class cls, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *text = [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease];
    va_end(arguments);
    raise_named([[cls alloc] autorelease], name_of_class(cls), text);
}

void raise_unfit(id object, const char *wanted) {
    raise_at_line([STConversionError class], @"%@ is not %s", summary_of(object), wanted);
}

void raise_not_understood(id receiver, SEL selector) {
    raise_at_line([STMessageNotUnderstood class], @"%@ does not understand #%s",
                  summary_of(receiver), sel_getName(selector));
}

void raise_out_of_range(id index, size_t count) {
    raise_named(
        [[NSException alloc] autorelease], NSRangeException,
        [NSString stringWithFormat:@"%@ is not an index from 1 to %zu", summary_of(index), count]);
}

void end_with_exception(NSException *exception) {
    NSString *report;
    if (!is_kind(exception, [NSException class])) {
        report = with_line([NSString stringWithFormat:@"%@ was thrown", summary_of(exception)]);
    } else {
        NSString *reason = [exception reason] ?: @"no reason";
        // Foundation's own do not know the line.
        if (![exception userInfo][TEXT_KEY]) reason = with_line(reason);
        report = [NSString stringWithFormat:@"%@ (%@)", reason, [exception name]];
    }
    finish_output();
    fprintf(stderr, "%s\n", [report UTF8String]);
    exit(EXIT_FAILURE);
}

@implementation NSException (Smalltalk)

+ (ST_BOXED)signal {
    return [(id)self signal:nil];
}

+ (ST_BOXED)signal:(id)text {
    // Its -init may be Smalltalk.
    const char *line = autumn_smalltalk_line;
    id exception = [[self new] autorelease];
    autumn_smalltalk_line = line;
    return [exception signal:text];
}

- (ST_BOXED)signal {
    return [(id)self signal:nil];
}

- (ST_BOXED)signal:(id)text {
    if (own_name(self) && !text) @throw self;
    const char *line = autumn_smalltalk_line;
    NSString *name = own_name(self) ?: name_of_class([self class]);
    NSString *shown = display_string(text ?: [(id)self messageText] ?: name);
    autumn_smalltalk_line = line;
    raise_named(self, name, shown);
}

- (ST_BOXED)messageText {
    return [self userInfo][TEXT_KEY] ?: [self reason];
}

- (ST_BOXED)messageText:(id)text {
    return with_text(self, own_name(self), [self reason], text);
}

- (ST_BOXED)pass {
    @throw self;
}

- (ST_BOXED)return:(id)result {
    leave_handler(self, result, false);
}

- (ST_BOXED)return {
    leave_handler(self, nil, false);
}

- (ST_BOXED)retry {
    leave_handler(self, nil, true);
}

@end

// A kind is a class, a name, or an array of kinds.
static void check_kind(id kind, bool may_be_list) {
    if (may_be_list && is_kind(kind, [NSArray class])) {
        for (id each in kind) check_kind(each, false);
    } else if (!object_isClass(kind) && !is_kind(kind, [NSString class])) {
        raise_unfit(kind, "the class or the name of an exception");
    }
}

static bool is_of_kind(id exception, id kind) {
    if (object_isClass(kind)) return is_kind(exception, kind);
    if (is_kind(kind, [NSString class]))
        return is_kind(exception, [NSException class]) && [kind isEqual:[exception name]];
    for (id each in kind)
        if (is_of_kind(exception, each)) return true;
    return false;
}

// The exception, or nil if the block has given its result.
static id catch_from(id block, id kind, id *result) {
    @try {
        *result = call0(block);
        return nil;
    } @catch (id exception) {
        if (is_kind(exception, [STUnwinding class]) || !is_of_kind(exception, kind)) @throw;
        return [[exception retain] autorelease];
    }
}

// False if the handler wants another try. It runs once the stack has unwound.
static bool attempt(id block, id kind, id handler, id *result) {
    id caught = catch_from(block, kind, result);
    if (!caught) return true;
    @try {
        *result = call_with_optional(handler, caught);
        return true;
    } @catch (AutumnHandlerExit *leaving) {
        if (leaving->exception != caught) @throw;
        *result = leaving->result; // Nil for another try.
        return !leaving->retries;
    }
}

// An exception that is passing through must still find its own line.
static void call_aside(id block) {
    const char *line = autumn_smalltalk_line;
    call0(block);
    autumn_smalltalk_line = line;
}

@implementation _NSBlock (SmalltalkErrors)

- (ST_BOXED)on:(id)kind do:(id)handler {
    check_kind(kind, true);
    id result;
    if (attempt(self, kind, handler, &result)) return result;
    for (bool is_done = false; !is_done;)
        IN_POOL(is_done = attempt(self, kind, handler, &result), retain(result));
    return autorelease(result);
}

- (ST_BOXED)ensure:(id)cleanup {
    @try {
        return [[call0(self) retain] autorelease];
    } @finally {
        call_aside(cleanup);
    }
}

- (ST_BOXED)ifCurtailed:(id)cleanup {
    @try {
        return call0(self);
    } @catch (...) {
        call_aside(cleanup);
        @throw;
    }
}

@end
