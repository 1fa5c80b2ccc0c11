// The string classes, and making strings.
#include "core/strings.h"

@interface AutumnString : NSString {
    String fields;
}
@end

@interface AutumnTinyString : NSString
@end

static Class tiny_class;

FAST_PATH const String *own_fields(NSString *self, const char *where) {
    if (*(Class *)self != literal_class) check_concrete(&strings, self, where);
    return FIELDS(String, self);
}

FAST_PATH unichar character_at(const String *string, size_t index, const char *where) {
    check_index(index, string->length, where);
    Text text = text_in(string);
    return UNLIKELY(text.is_wide) ? text_at(text, index) : ((const uint8_t *)text.units)[index];
}

// Ends an initializer. It takes over `value`, which is immutable or nil.
static id become(NSString *self, NSString *value) {
    if (!value || *(Class *)self == strings.concrete) return release(self), value;
    RELEASED_AT_END NSString *contents = value;
    if ([self isKindOfClass:strings.abstract_mutable]) {
        self = [self init];
        [(NSMutableString *)self setString:contents];
        return self;
    }
    Text text = text_of(contents);
    DROPPED_AT_END unichar *characters = memory_take(text.length, sizeof *characters, BYTES);
    autumn_plain_copy(characters, true, text);
    return [self initWithCharacters:characters length:text.length];
}

FAST_PATH id made(Class cls, NSString *value) {
    return autorelease(LIKELY(cls == strings.abstract) ? value : become([cls alloc], value));
}

static NSString *create_with_c_string(const char *text, Encoding encoding, const char *where) {
    check_given(text, "the C string", where);
    return string_create_decoding(text, strlen(text), encoding);
}

static NSString *create_with_characters(const unichar *characters, size_t length,
                                        const char *where) {
    if (length) check_given(characters, "the characters", where);
    if (length > LONGEST_STRING) raise_out_of_memory(length, sizeof *characters);
    return string_create((Text){characters, length, true});
}

static NSString *create_with_bytes(const void *bytes, size_t length, NSStringEncoding encoding,
                                   const char *where) {
    if (length) check_given(bytes, "the bytes", where);
    return string_create_decoding(bytes, length, encoding_for(encoding, where));
}

FAST_PATH bool is_immutable(NSString *string) {
    return is_tiny(string) ||
           (string_fields(string) && *(Class *)string != strings.concrete_mutable);
}

#define create_copy(string) (is_immutable(string) ? retain(string) : string_create(text_of(string)))

@implementation NSString

+ (void)load {
    strings.abstract = self;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return cluster_create(&strings,
                          self == literal_class || self == tiny_class ? strings.abstract : self);
}

+ (instancetype)string {
    return self == strings.abstract ? @"" : autorelease([self new]);
}

+ (instancetype)stringWithString:(NSString *)string {
    return made(self, create_copy(string));
}

+ (instancetype)stringWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    return made(self, create_with_characters(characters, length, __func__));
}

+ (instancetype)stringWithUTF8String:(const char *)text {
    return made(self, create_with_c_string(text, UTF_8, __func__));
}

+ (instancetype)stringWithCString:(const char *)text encoding:(NSStringEncoding)encoding {
    return made(self, create_with_c_string(text, encoding_for(encoding, __func__), __func__));
}

+ (instancetype)stringWithFormat:(NSString *)format, ... {
    return made(self, WITH_ARGUMENTS(format, string_create_formatted(format, arguments)));
}

- (instancetype)init {
    return class_in_memory(self) == strings.concrete ? become(self, @"") : self;
}

- (instancetype)initWithString:(NSString *)string {
    return become(self, OR_RELEASE_SELF(create_copy(string)));
}

- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    if (![self isKindOfClass:strings.abstract_mutable] && *(Class *)self != strings.concrete)
        raise_abstract(self, __func__);
    return become(self, OR_RELEASE_SELF(create_with_characters(characters, length, __func__)));
}

- (instancetype)initWithUTF8String:(const char *)text {
    return become(self, OR_RELEASE_SELF(create_with_c_string(text, UTF_8, __func__)));
}

- (instancetype)initWithCString:(const char *)text encoding:(NSStringEncoding)encoding {
    return become(self, OR_RELEASE_SELF(create_with_c_string(text, encoding_for(encoding, __func__),
                                                             __func__)));
}

- (instancetype)initWithBytes:(const void *)bytes
                       length:(NSUInteger)length
                     encoding:(NSStringEncoding)encoding {
    return become(self, OR_RELEASE_SELF(create_with_bytes(bytes, length, encoding, __func__)));
}

- (instancetype)initWithData:(NSData *)data encoding:(NSStringEncoding)encoding {
    return [self initWithBytes:[data bytes] length:[data length] encoding:encoding];
}

- (instancetype)initWithFormat:(NSString *)format, ... {
    return become(
        self, OR_RELEASE_SELF(WITH_ARGUMENTS(format, string_create_formatted(format, arguments))));
}

- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments {
    return become(self, OR_RELEASE_SELF(string_create_formatted(format, arguments)));
}

- (NSUInteger)length {
    return is_tiny(self) ? tiny_length(self) : own_fields(self, __func__)->length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    if (is_tiny(self)) {
        check_index(index, tiny_length(self), __func__);
        return (uintptr_t)self >> (57 - 7 * index) & 0x7F;
    }
    return character_at(own_fields(self, __func__), index, __func__);
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    check_range(range, [self length], __func__);
    if (is_tiny(self) || string_fields(self))
        return autumn_plain_copy(buffer, true,
                                 text_slice(text_of(self), range.location, range.length));
    for (size_t i = 0; i < range.length; i++)
        buffer[i] = [self characterAtIndex:range.location + i];
}

- (id)copy {
    return is_immutable(self) ? retain(self) : [self copyWithZone:NULL];
}

- (id)copyWithZone:(NSZone *)zone {
    return create_copy(self);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    NSMutableString *copy = class_createInstance(strings.concrete_mutable, 0);
    string_append(FIELDS(String, copy), text_of(self));
    return copy;
}

- (NSUInteger)hash {
    if (is_tiny(self)) return tiny_hash(self);
    String *fields = string_fields(self);
    NSUInteger hash = fields ? load_relaxed(&fields->hash) : 0;
    if (LIKELY(hash)) return hash;
    hash = text_hash(text_of(self));
    if (is_immutable(self) && hash <= UINT32_MAX) store_relaxed(&fields->hash, hash);
    return hash;
}

- (BOOL)isEqual:(id)other {
    return (is_tiny(other) || string_fields(other) || [other isKindOfClass:strings.abstract]) &&
           strings_are_equal(self, other);
}

- (NSString *)description {
    return self;
}

@end

@implementation AutumnString

+ (void)load {
    strings.concrete = self;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    return character_at(FIELDS(String, self), index, __func__);
}

- (void)dealloc {
    string_drop_units(FIELDS(String, self));
    object_dispose(self);
}

@end

@implementation AutumnTinyString
+ (void)load {
    tiny_class = self;
    objc_registerSmallObjectClass_np(self, TAG_STRING);
}
@end

@implementation NSConstantString {
    String fields;
}

+ (void)load {
    literal_class = self;
}

@end
