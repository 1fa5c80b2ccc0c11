// Functions that belong to no class.
#include "core/invoking.h"
#include "core/strings.h"

#include <time.h>
#include <unistd.h>

static NSString *string_for(const char *name) {
    return autorelease(string_create_leniently(name, strlen(name)));
}

NSString *NSStringFromClass(Class cls) { return cls ? string_for(class_getName(cls)) : nil; }

NSString *NSStringFromSelector(SEL selector) {
    return selector ? string_for(sel_getName(selector)) : nil;
}

NSString *NSStringFromProtocol(Protocol *protocol) {
    return protocol ? string_for(protocol_getName(protocol)) : nil;
}

Class NSClassFromString(NSString *name) {
    const char *text = [name UTF8String];
    return text ? objc_getClass(text) : Nil;
}

SEL NSSelectorFromString(NSString *name) {
    const char *text = [name UTF8String];
    return text ? sel_registerName(text) : NULL;
}

Protocol *NSProtocolFromString(NSString *name) {
    const char *text = [name UTF8String];
    return text ? objc_getProtocol(text) : nil;
}

const char *NSGetSizeAndAlignment(const char *encoding, NSUInteger *size, NSUInteger *alignment) {
    autumn_type type = type_describe(encoding, __func__);
    if (size) *size = type.size;
    if (alignment) *alignment = type.alignment;
    return type.end;
}

NSRange NSUnionRange(NSRange first, NSRange second) {
    size_t start = smaller(first.location, second.location);
    return (NSRange){start, greater(NSMaxRange(first), NSMaxRange(second)) - start};
}

NSRange NSIntersectionRange(NSRange first, NSRange second) {
    size_t start = greater(first.location, second.location);
    size_t end = smaller(NSMaxRange(first), NSMaxRange(second));
    return start < end ? (NSRange){start, end - start} : (NSRange){0, 0};
}

NSString *NSStringFromRange(NSRange range) {
    return [NSString stringWithFormat:@"{%lu, %lu}", range.location, range.length];
}

// Half a surrogate pair has no UTF-8, and must not lose the whole line.
static void mend_surrogates(String *line) {
    Text text = text_in(line);
    for (size_t i = 0; text.is_wide && i < text.length;)
        if (is_surrogate(text_next(text, &i))) ((unichar *)line->units)[i - 1] = 0xFFFD;
}

void NSLogv(NSString *format, va_list arguments) {
    int saved_errno = errno;
    struct timespec now;
    struct tm local;
    char stamp[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%F %T", localtime_r(&now.tv_sec, &local));
    @autoreleasepool {
        BUILDER(line);
        string_append_object(
            &line, [NSString stringWithFormat:@"%s.%03ld %s[%d:%d] ", stamp, now.tv_nsec / 1000000,
                                              program_invocation_short_name, getpid(), gettid()]);
        string_append_format(&line, format, arguments);
        if (text_at(text_in(&line), line.length - 1) != '\n')
            string_append(&line, ASCII_TEXT("\n"));
        mend_surrogates(&line);
        DROPPED_AT_END uint8_t *bytes = memory_take(line.length, 3, BYTES);
        // In one call, so that the lines of several threads do not mix.
        fwrite(bytes, 1, autumn_plain_encode(text_in(&line), UTF_8, bytes), stderr);
    }
    errno = saved_errno;
}

void NSLog(NSString *format, ...) { (void)WITH_ARGUMENTS(format, (NSLogv(format, arguments), 0)); }
