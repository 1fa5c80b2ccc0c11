// Booleans, characters and symbols, and what stands in for nil.
#include "smalltalk/blocks.h"
#include "smalltalk/calls.h"

id autumn_smalltalk_undefined;
static Class symbol_class;
static NSMutableDictionary *symbols; // Under its own lock.

// Objective-C's @YES and @NO will do too.
bool autumn_smalltalk_test(id condition, const char *line) {
    if (condition == (id) @YES || condition == (id) @NO) return condition == (id) @YES;
    autumn_smalltalk_line = line;
    raise_unfit(condition, "true or false");
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// clang-format off
#define LOGIC(truth)                                                                               \
    - (ST_BOXED)not { return st_boolean(!(truth)); }                                               \
    - (ST_BOXED)and:(id)block { return truth ? call0(block) : FALSE_OBJECT; }                      \
    - (ST_BOXED)or:(id)block { return truth ? TRUE_OBJECT : call0(block); }                        \
    - (ST_BOXED)xor:(id)other { return st_boolean((truth) != is_true(other)); }                    \
    - (ST_BOXED)logicalAnd:(id)other { return st_boolean((truth) & is_true(other)); }              \
    - (ST_BOXED)logicalOr:(id)other { return st_boolean((truth) | is_true(other)); }               \
    - (ST_BOXED)ifTrue:(id)block { return truth ? call0(block) : nil; }                            \
    - (ST_BOXED)ifFalse:(id)block { return truth ? nil : call0(block); }                           \
    - (ST_BOXED)ifTrue:(id)yes ifFalse:(id)no { return call0(truth ? yes : no); }                  \
    - (ST_BOXED)ifFalse:(id)no ifTrue:(id)yes { return call0(truth ? yes : no); }
// NOLINTEND(bugprone-macro-parentheses)

@implementation NSNumber (SmalltalkLogic)
LOGIC(is_true(self))
@end

@implementation STUndefinedObject
LOGIC(false)
// clang-format on

- (void)_livesForEver {
}

- (NSString *)description {
    return @"nil";
}

- (BOOL)isEqual:(id)other {
    return !other || other == self;
}

// clang-format off
- (ST_BOXED)isNil { return TRUE_OBJECT; }
- (ST_BOXED)notNil { return FALSE_OBJECT; }
- (ST_BOXED)isIdenticalTo:(id)other { return st_boolean(!other); }
- (ST_BOXED)isNotIdenticalTo:(id)other { return st_boolean(other); }

- (ST_BOXED)ifNil:(id)block {
    // clang-format on
    return call0(block);
}

- (ST_BOXED)ifNotNil:(id)block {
    return nil;
}

- (ST_BOXED)ifNil:(id)block ifNotNil:(id)other {
    return call0(block);
}

- (ST_BOXED)ifNotNil:(id)other ifNil:(id)block {
    return call0(block);
}

@end

@implementation STBoolean

+ (instancetype)allocWithZone:(NSZone *)zone {
    raise_not_understood(self, @selector(new));
}

- (const char *)objCType {
    return @encode(BOOL);
}

- (void)getValue:(void *)buffer {
    *(BOOL *)buffer = [self boolValue];
}

- (BOOL)boolValue {
    return self == TRUE_OBJECT;
}

- (NSString *)stringValue {
    return [self boolValue] ? @"true" : @"false";
}

@end

@implementation STCharacter

static uint32_t code_of(id character) {
    if (tag_of(character) != ST_CHARACTER) raise_unfit(character, "a character");
    return ST_BITS(character) >> ST_TAG_SHIFT;
}

static id is_in_set(id character, NSCharacterSet *set) {
    return st_boolean([set longCharacterIsMember:code_of(character)]);
}

// It stays as it is if its other case has several characters.
static id with_case(id character, NSString *mapped) {
    return [mapped length] == 1 ? st_character([mapped characterAtIndex:0]) : character;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    raise_not_understood(self, @selector(new));
}

// clang-format off
+ (ST_BOXED)value:(id)code { return perform(code, @"asCharacter", (id[MOST_ARGUMENTS]){0}, 0); }
+ (ST_BOXED)cr { return st_character('\n'); }
+ (ST_BOXED)tab { return st_character('\t'); }
+ (ST_BOXED)space { return st_character(' '); }

- (ST_BOXED)value { return st_small(code_of(self)); }
- (ST_BOXED)asInteger { return st_small(code_of(self)); }
- (ST_BOXED)asCharacter { return self; }
- (ST_BOXED)asUppercase { return with_case(self, [[self description] uppercaseString]); }
- (ST_BOXED)asLowercase { return with_case(self, [[self description] lowercaseString]); }
- (ST_BOXED)isLetter { return is_in_set(self, [NSCharacterSet letterCharacterSet]); }
- (ST_BOXED)isDigit { return is_in_set(self, [NSCharacterSet decimalDigitCharacterSet]); }
- (ST_BOXED)isUppercase { return is_in_set(self, [NSCharacterSet uppercaseLetterCharacterSet]); }
- (ST_BOXED)isLowercase { return is_in_set(self, [NSCharacterSet lowercaseLetterCharacterSet]); }
- (ST_BOXED)isSeparator { return is_in_set(self, [NSCharacterSet whitespaceAndNewlineCharacterSet]); }
- (ST_BOXED)isLessThan:(id)other { return st_boolean(code_of(self) < code_of(other)); }
// clang-format on

- (NSComparisonResult)compare:(id)other {
    return (code_of(self) > code_of(other)) - (code_of(self) < code_of(other));
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSString *)description {
    unichar units[2];
    return [NSString stringWithCharacters:units
                                   length:put_code_point(units, code_of(self)) - units];
}

@end

@implementation STSymbol {
    NSString *text;
    Sending sending;
}

id symbol_named(const char *name) {
    NSString *text = [NSString stringWithFormat:@"%s", name];
    @synchronized(symbols) {
        STSymbol *symbol = symbols[text];
        if (symbol) return symbol;
        symbol = class_createInstance(symbol_class, 0);
        symbol->text = [text retain];
        symbol->sending = (Sending){
            sel_registerName(name), sel_registerTypedName_np(name, BOXED_TYPES),
            count_colons(name),     ownership_by_name(name),
            is_counting(name),      nil_understands(name) || strcmp(name, "isEqual:") == 0};
        return symbols[text] = symbol;
    }
}

id symbol_for(NSString *text) {
    const char *name = [text UTF8String];
    if (!name || strlen(name) != [text lengthOfBytesUsingEncoding:NSUTF8StringEncoding])
        raise_unfit(text, "text for a symbol");
    return symbol_named(name);
}

id autumn_smalltalk_symbol(void **cache, const char *name) {
    id symbol = symbol_named(name);
    store_release(cache, (void *)symbol);
    return symbol;
}

const Sending *sending_for(id name) {
    if (LIKELY(class_in_memory(name) == symbol_class)) return &((STSymbol *)name)->sending;
    if (!is_kind(name, [NSString class])) raise_unfit(name, "a selector");
    return &((STSymbol *)symbol_for(name))->sending;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    raise_not_understood(self, @selector(new));
}

- (void)_livesForEver {
}

- (NSUInteger)length {
    return [text length];
}

- (unichar)characterAtIndex:(NSUInteger)index {
    return [text characterAtIndex:index];
}

- (NSUInteger)hash {
    return [text hash];
}

- (BOOL)isEqual:(id)other {
    return class_in_memory(other) == object_getClass(self) ? self == other : [text isEqual:other];
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (ST_BOXED)asString {
    return text;
}

- (ST_BOXED)isSymbol {
    return TRUE_OBJECT;
}

// A loop only lends its element, as it does to a block, and the method may replace that.
static id perform_on_lent(id symbol, id receiver, id argument, size_t count) {
    RELEASED_AT_END id held = retain(receiver);
    RELEASED_AT_END id held_too = retain(argument);
    return [[perform(receiver, symbol, (id[MOST_ARGUMENTS]){argument}, count) retain] autorelease];
}

- (ST_BOXED)value:(id)receiver {
    return perform_on_lent(self, receiver, nil, 0);
}

- (ST_BOXED)value:(id)receiver value:(id)argument {
    return perform_on_lent(self, receiver, argument, 1);
}

@end

static void take_tag(Class cls, uintptr_t tag) {
    if (objc_registerSmallObjectClass_np(cls, tag)) return;
    fprintf(stderr, "autumn: Smalltalk needs the pointer tag %zu, which another class has\n", tag);
    abort();
}

void start_values(void) {
    take_tag([STBoolean class], ST_FALSE);
    take_tag([STCharacter class], ST_CHARACTER);
    autumn_smalltalk_undefined = [STUndefinedObject new];
    symbol_class = [STSymbol class];
    symbols = [NSMutableDictionary new];
}
