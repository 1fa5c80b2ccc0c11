#include "core/invoking.h"
#include "core/strings.h"

// The bytes follow, and then the type unless it is a literal.
typedef struct {
    const char *type;
    size_t size;
} Value;

@interface AutumnValue : NSValue {
    Value fields;
}
@end

// The address stays for the sake of the hash, disguised so that it does not hold the object.
@interface AutumnWeakValue : NSValue {
  @public
    __weak id object;
    uintptr_t complement;
}
@end

static Class value_class, concrete_class;

FAST_PATH NSValue *create(const void *bytes, size_t size, const char *type, size_t type_size) {
    NSValue *value = class_createInstance(concrete_class, size + type_size);
    char *contents = (char *)(FIELDS(Value, value) + 1);
    memcpy(contents, bytes, size);
    if (type_size) autumn_plain_move(contents + size, type, type_size);
    *FIELDS(Value, value) = (Value){type_size ? contents + size : type, size};
    return value;
}

static NSValue *create_checked(const void *bytes, const char *type, const char *where) {
    check_given(bytes, "the bytes", where);
    autumn_type whole = type_describe(type, where);
    if (!whole.is_complete)
        raise_error(NSInvalidArgumentException, where, "the type \"%.200s\" does not give a size",
                    type);
    return create(bytes, whole.size, type, strlen(type) + 1);
}

FAST_PATH size_t size_of(NSValue *value) {
    return class_in_memory(value) == concrete_class
               ? FIELDS(Value, value)->size
               : type_describe([value objCType], __func__).size;
}

FAST_PATH void get_value(NSValue *self, void *buffer, size_t size, const char *where) {
    if (size != size_of(self))
        raise_error(NSInvalidArgumentException, where,
                    "a value of type \"%.200s\" has %zu bytes, not %zu", [self objCType],
                    size_of(self), size);
    class_in_memory(self) == concrete_class ? (void)memcpy(buffer, FIELDS(Value, self) + 1, size)
                                            : [self getValue:buffer];
}

static const void *bytes_of(NSValue *value) {
    if (class_in_memory(value) == concrete_class) return FIELDS(Value, value) + 1;
    void *bytes = [[NSMutableData dataWithLength:size_of(value)] mutableBytes];
    [value getValue:bytes];
    return bytes;
}

@implementation NSValue

+ (void)load {
    value_class = self;
}

+ (NSValue *)valueWithBytes:(const void *)bytes objCType:(const char *)type {
    return autorelease(create_checked(bytes, type, __func__));
}

+ (NSValue *)value:(const void *)bytes withObjCType:(const char *)type {
    return autorelease(create_checked(bytes, type, __func__));
}

+ (NSValue *)valueWithPointer:(const void *)pointer {
    return autorelease(create(&pointer, sizeof pointer, @encode(void *), 0));
}

+ (NSValue *)valueWithRange:(NSRange)range {
    return autorelease(create(&range, sizeof range, @encode(NSRange), 0));
}

+ (NSValue *)valueWithNonretainedObject:(id)object {
    if (!collecting) return [self valueWithPointer:object];
    AutumnWeakValue *value = [AutumnWeakValue new];
    value->object = object;
    value->complement = ~(uintptr_t)object;
    return value;
}

- (instancetype)initWithBytes:(const void *)bytes objCType:(const char *)type {
    if (object_getClass(self) != value_class && object_getClass(self) != concrete_class)
        raise_abstract(self, __func__);
    release(self);
    return create_checked(bytes, type, __func__);
}

- (const char *)objCType {
    raise_abstract(self, __func__);
}

- (void)getValue:(void *)buffer {
    raise_abstract(self, __func__);
}

- (void)getValue:(void *)buffer size:(NSUInteger)size {
    get_value(self, buffer, size, __func__);
}

- (void *)pointerValue {
    void *pointer;
    get_value(self, &pointer, sizeof pointer, __func__);
    return pointer;
}

- (NSRange)rangeValue {
    NSRange range;
    get_value(self, &range, sizeof range, __func__);
    return range;
}

- (id)nonretainedObjectValue {
    return [self pointerValue];
}

- (BOOL)isEqualToValue:(NSValue *)other {
    if (self == other || !other) return self == other;
    return strcmp([self objCType], [other objCType]) == 0 && [self hash] == [other hash] &&
           memcmp(bytes_of(self), bytes_of(other), size_of(self)) == 0;
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:value_class] && [self isEqualToValue:other];
}

- (NSUInteger)hash {
    return salted(autumn_plain_hash(bytes_of(self), size_of(self)), SALT_VALUE);
}

- (id)copyWithZone:(NSZone *)zone {
    return retain(self);
}

- (NSString *)description {
    if (strcmp([self objCType], @encode(NSRange)) == 0)
        return [@"NSRange: " stringByAppendingString:NSStringFromRange([self rangeValue])];
    return [[NSData dataWithBytes:bytes_of(self) length:size_of(self)] description];
}

@end

@implementation AutumnValue

+ (void)load {
    concrete_class = self;
}

- (const char *)objCType {
    return fields.type;
}

- (void)getValue:(void *)buffer {
    memcpy(buffer, &fields + 1, fields.size);
}

- (void)dealloc {
    object_dispose(self);
}

@end

@implementation AutumnWeakValue

- (const char *)objCType {
    return @encode(void *);
}

- (void)getValue:(void *)buffer {
    id current = object;
    memcpy(buffer, &current, sizeof current);
}

- (NSUInteger)hash {
    return salted(autumn_plain_hash(&(uintptr_t){~complement}, sizeof complement), SALT_VALUE);
}

@end
