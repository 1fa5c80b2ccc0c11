// Objects as text, and the transcript. printString shows what kind of value it is, as a literal
// would; displayString is the plain text.
#include "smalltalk/boxing.h"

#include <errno.h>

enum { DEEPEST_PRINTING = 100, LONGEST_SUMMARY = 40 };

NSString *expect_string(id object) {
    if (!is_kind(object, [NSString class])) raise_unfit(object, "a string");
    return object;
}

NSString *print_string(id object) { return object ? expect_string([object printString]) : @"nil"; }

NSString *display_string(id object) {
    return object ? expect_string([object displayString]) : @"nil";
}

static NSString *quoted(NSString *text) {
    return [NSString stringWithFormat:@"'%@'", [text stringByReplacingOccurrencesOfString:@"'"
                                                                               withString:@"''"]];
}

NSString *public_class_name(id object) {
    Class cls = object_getClass(object);
    while (strncmp(class_getName(cls), "Autumn", strlen("Autumn")) == 0 && class_getSuperclass(cls))
        cls = class_getSuperclass(cls);
    return strstr(class_getName(cls), "_NSConcrete") ? @"block" : NSStringFromClass(cls);
}

static NSString *with_article(NSString *name) {
    bool takes_an =
        [name hasPrefix:@"NS"] || [name hasPrefix:@"ST"] || strchr("AEIOU", *[name UTF8String]);
    return [NSString stringWithFormat:@"%s %@", takes_an ? "an" : "a", name];
}

NSString *summary_of(id object) {
    if (!object) return @"nil";
    if (object_isClass(object)) return NSStringFromClass(object);
    NSString *name = public_class_name(object), *text = nil;
    if (st_is_boolean(object) || tag_of(object) == ST_CHARACTER) return [object printString];
    if ([@[ @"NSString", @"NSConstantString", @"NSMutableString" ] containsObject:name])
        text = quoted(object);
    if ([name isEqual:@"STSymbol"]) text = [object printString];
    if ([name isEqual:@"NSNumber"]) text = print_number(read_number(object));
    if ([name isEqual:@"STLargeInteger"] && fabs([object doubleValue]) < 1e38)
        text = [object stringValue];
    return text && [text length] <= LONGEST_SUMMARY ? text : with_article(name);
}

// The collections that the thread is in the middle of printing, innermost first.
typedef struct Printing {
    id collection;
    const struct Printing *outer;
} Printing;
static _Thread_local const Printing *innermost;

static void end_printing(const Printing *printing) { innermost = printing->outer; }

static NSString *print_elements(id collection, id elements, NSString *opening, NSString *closing) {
    size_t depth = 0;
    for (const Printing *each = innermost; each; each = each->outer)
        if (each->collection == collection || ++depth == DEEPEST_PRINTING) return @"...";
    AT_SCOPE_END(end_printing) Printing printing = {collection, innermost};
    innermost = &printing;
    NSMutableArray *parts = [NSMutableArray array];
    for (id element in elements) {
        NSString *part = print_string(from_element(element));
        if (is_kind(collection, [NSDictionary class]))
            part = [NSString
                stringWithFormat:@"%@->%@", part, print_string(from_element(collection[element]))];
        [parts addObject:part];
    }
    return [NSString
        stringWithFormat:@"%@%@%@", opening, [parts componentsJoinedByString:@" "], closing];
}

@implementation NSObject (SmalltalkPrinting)

- (ST_BOXED)printString {
    // NSObject's -description has an address, which says little.
    SEL describe = @selector(description);
    bool has_own =
        [self methodForSelector:describe] != [NSObject instanceMethodForSelector:describe];
    return has_own ? [self description] : with_article(public_class_name(self));
}

- (ST_BOXED)displayString {
    return print_string(self);
}

- (ST_BOXED)asString {
    return display_string(self);
}

- (ST_BOXED)printNl {
    [(id)[ETTranscript class] showCr:print_string(self)];
    return self == autumn_smalltalk_undefined ? nil : self;
}

- (ST_BOXED)displayNl {
    [(id)[ETTranscript class] showCr:self];
    return self == autumn_smalltalk_undefined ? nil : self;
}

@end

// clang-format off
@implementation NSString (SmalltalkPrinting)
- (ST_BOXED)printString { return quoted(self); }
- (ST_BOXED)displayString { return self; }
@end

@implementation STSymbol (SmalltalkPrinting)
- (ST_BOXED)printString { return [@"#" stringByAppendingString:self]; }
@end

@implementation STCharacter (SmalltalkPrinting)
- (ST_BOXED)printString { return [@"$" stringByAppendingString:[self description]]; }
- (ST_BOXED)displayString { return [self description]; }
@end

@implementation NSNumber (SmalltalkPrinting)
- (ST_BOXED)printString { return st_is_boolean(self) ? [self stringValue] : print_number(read_number(self)); }
@end

@implementation NSValue (SmalltalkPrinting)
- (ST_BOXED)printString {
    NSArray *members = members_of(self);
    return members ? print_elements(self, members, @"{", @"}") : [self description];
}
@end

@implementation NSArray (SmalltalkPrinting)
- (ST_BOXED)printString { return print_elements(self, self, @"(", @")"); }
@end

@implementation NSSet (SmalltalkPrinting)
- (ST_BOXED)printString { return print_elements(self, self, @"Set(", @")"); }
@end

@implementation NSDictionary (SmalltalkPrinting)
- (ST_BOXED)printString { return print_elements(self, self, @"Dictionary(", @")"); }
@end
// clang-format on

int finish_output(void) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return EXIT_SUCCESS;
    fprintf(stderr, "cannot write the transcript: %s\n", strerror(errno ?: EIO));
    return EXIT_FAILURE;
}

// It shares C's buffer, so that the two languages print in order.
static id write_text(id transcript, NSString *text) {
    NSData *bytes = [text dataUsingEncoding:NSUTF8StringEncoding];
    if (!bytes)
        raise_at_line([STConversionError class], @"half of a surrogate pair cannot be shown");
    if ([bytes length]) fwrite([bytes bytes], 1, [bytes length], stdout);
    return transcript;
}

@implementation ETTranscript

// clang-format off
+ (ST_BOXED)show:(id)object { return write_text(self, display_string(object)); }
+ (ST_BOXED)print:(id)object { return write_text(self, print_string(object)); }
+ (ST_BOXED)showCr:(id)object { return write_text(self, [display_string(object) stringByAppendingString:@"\n"]); }
+ (ST_BOXED)cr { return putchar('\n'), self; }
+ (ST_BOXED)tab { return putchar('\t'), self; }
+ (ST_BOXED)space { return putchar(' '), self; }
+ (ST_BOXED)flush { return fflush(stdout), self; }
// clang-format on

@end
