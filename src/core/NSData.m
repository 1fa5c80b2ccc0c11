#include "core/data.h"
#include "core/strings.h"
#include "os/thread_sanitizer.h"

static Cluster datas;

@interface AutumnData : NSData {
    Data fields;
}
@end

@interface AutumnMutableData : NSMutableData {
    Data fields;
}
@end

// Under the collector, for memory from malloc. A pointer into that would not keep the object from
// freeing it, so -bytes gives a collected copy, made when it is first asked for.
@interface AutumnAdoptedData : NSData {
  @public
    Data adopted;
    void *collected;
}
@end

FAST_PATH Data *own_fields(NSData *self, const char *where) {
    check_concrete(&datas, self, where);
    return FIELDS(Data, self);
}

FAST_PATH Data contents_of(NSData *data) {
    return cluster_has(&datas, data) ? *FIELDS(Data, data)
                                     : (Data){(uint8_t *)[data bytes], [data length], 0};
}

NSData *data_create_blank(size_t length, size_t padding) {
    bool is_inline = length <= MOST_INLINE_BYTES;
    uint8_t *buffer = is_inline ? NULL : memory_take_blank(length + padding);
    if (buffer) memset(buffer + length, 0, padding);
    NSData *data = class_createInstance(datas.concrete, is_inline ? length + padding : 0);
    Data *fields = FIELDS(Data, data);
    *fields = (Data){buffer ?: (uint8_t *)(fields + 1), length, buffer ? length : 0};
    return data;
}

// Pointers among a user's bytes may be taken out by another thread, so they must be published. Only
// a local block can have any that are not.
FAST_PATH void copy_in(void *to, const void *bytes, size_t count) {
    if (collecting && count >= sizeof(void *) && autumn_gc_is_local(bytes))
        memmove(to, bytes, count);
    else
        autumn_plain_move(to, bytes, count);
}

static NSData *create(const void *bytes, size_t length, const char *where) {
    if (length) check_given(bytes, "the bytes", where);
    NSData *data = data_create_blank(length, 0);
    copy_in(FIELDS(Data, data)->bytes, bytes, length);
    return data;
}

static void reserve(Data *data, size_t length) {
    if (length <= data->capacity) return;
    size_t capacity = greater(greater(length, 2 * data->capacity), 56);
    data->bytes = memory_resize(data->bytes, data->length, capacity, 1, BYTES);
    data->capacity = capacity;
}

static void set_length(NSMutableData *self, size_t length) {
    if (!cluster_has_mutable(&datas, self)) return [self setLength:length];
    reserve(FIELDS(Data, self), length);
    FIELDS(Data, self)->length = length;
}

// NULL stands for zeroes. The bytes may be the data's own.
static void replace(NSMutableData *self, NSRange range, const void *bytes, size_t count,
                    const char *where) {
    Data old = contents_of(self);
    check_range(range, old.length, where);
    size_t length, tail = old.length - NSMaxRange(range);
    if (__builtin_add_overflow(old.length - range.length, count, &length))
        raise_out_of_memory(count, 1);
    bool is_own = (uintptr_t)bytes - (uintptr_t)old.bytes < old.length;
    RELEASED_AT_END NSData *copy = is_own ? create(bytes, count, where) : nil;
    if (length > old.length) set_length(self, length);
    uint8_t *gap = (uint8_t *)[self mutableBytes] + range.location;
    autumn_plain_move(gap + count, gap + range.length, count == range.length ? 0 : tail);
    if (bytes)
        copy_in(gap, copy ? FIELDS(Data, copy)->bytes : bytes, count);
    else if (count)
        memset(gap, 0, count);
    if (length < old.length) set_length(self, length);
}

FAST_PATH void append(NSMutableData *self, const void *bytes, size_t count, const char *where) {
    if (count) check_given(bytes, "the bytes", where);
    Data *data = FIELDS(Data, self);
    if (!cluster_has_mutable(&datas, self) || count > data->capacity - data->length)
        return replace(self, (NSRange){[self length], 0}, bytes, count, where);
    data->length += count;
    copy_in(data->bytes + data->length - count, bytes, count);
}

// Cocoa lets the range run past the end here.
static void overwrite(NSMutableData *self, NSRange range, const void *bytes, const char *where) {
    size_t length = [self length], rest = length - smaller(range.location, length);
    replace(self, (NSRange){range.location, smaller(range.length, rest)}, bytes, range.length,
            where);
}

@implementation NSData

+ (void)load {
    datas.abstract = self;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return cluster_create(&datas, self);
}

+ (instancetype)data {
    return autorelease([self new]);
}

+ (instancetype)dataWithBytes:(const void *)bytes length:(NSUInteger)length {
    return autorelease(self == datas.abstract ? create(bytes, length, __func__)
                                              : [[self alloc] initWithBytes:bytes length:length]);
}

+ (instancetype)dataWithData:(NSData *)data {
    return autorelease([[self alloc] initWithData:data]);
}

+ (instancetype)dataWithBytesNoCopy:(void *)bytes length:(NSUInteger)length {
    return [self dataWithBytesNoCopy:bytes length:length freeWhenDone:YES];
}

+ (instancetype)dataWithBytesNoCopy:(void *)bytes
                             length:(NSUInteger)length
                       freeWhenDone:(BOOL)frees {
    return autorelease([[self alloc] initWithBytesNoCopy:bytes length:length freeWhenDone:frees]);
}

- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length {
    if (*(Class *)self != datas.concrete) raise_abstract(self, __func__);
    release(self);
    return create(bytes, length, __func__);
}

- (instancetype)initWithData:(NSData *)data {
    if (*(Class *)self == datas.concrete && class_in_memory(data) == datas.concrete)
        return release(self), [data copy];
    return [self initWithBytes:[data bytes] length:[data length]];
}

- (instancetype)initWithBytesNoCopy:(void *)bytes length:(NSUInteger)length {
    return [self initWithBytesNoCopy:bytes length:length freeWhenDone:YES];
}

- (instancetype)initWithBytesNoCopy:(void *)bytes
                             length:(NSUInteger)length
                       freeWhenDone:(BOOL)frees {
    if (length) (void)OR_RELEASE_SELF((check_given(bytes, "the bytes", __func__), 0));
    frees = frees && !autumn_gc_size(bytes);
    if (*(Class *)self != datas.concrete) {
        self = [self initWithBytes:bytes length:length];
        if (frees) free(bytes);
    } else if (frees && collecting) {
        self = [AutumnAdoptedData new];
        ((AutumnAdoptedData *)self)->adopted = (Data){bytes, length, 0};
    } else {
        *FIELDS(Data, self) = (Data){bytes, length, frees};
    }
    return self;
}

- (NSUInteger)length {
    return own_fields(self, __func__)->length;
}

- (const void *)bytes {
    return own_fields(self, __func__)->bytes;
}

- (void)getBytes:(void *)buffer length:(NSUInteger)length {
    [self getBytes:buffer range:(NSRange){0, smaller(length, [self length])}];
}

// With a barrier, since the bytes may be pointers that something else holds.
- (void)getBytes:(void *)buffer range:(NSRange)range {
    Data data = contents_of(self);
    check_range(range, data.length, __func__);
    if (range.length) memmove(buffer, data.bytes + range.location, range.length);
}

- (NSData *)subdataWithRange:(NSRange)range {
    Data data = contents_of(self);
    check_range(range, data.length, __func__);
    return autorelease(create(data.bytes + range.location, range.length, __func__));
}

- (BOOL)isEqualToData:(NSData *)other {
    Data first = contents_of(self), second = contents_of(other);
    return other && first.length == second.length &&
           (!first.length || memcmp(first.bytes, second.bytes, first.length) == 0);
}

- (BOOL)isEqual:(id)other {
    return (cluster_has(&datas, other) || [other isKindOfClass:datas.abstract]) &&
           [self isEqualToData:other];
}

- (NSUInteger)hash {
    Data data = contents_of(self);
    return autumn_plain_hash(data.bytes, data.length);
}

// Bytes that were only lent may be gone before the copy is.
- (id)copyWithZone:(NSZone *)zone {
    Data data = contents_of(self);
    bool is_lent = !data.capacity && data.bytes != (uint8_t *)(FIELDS(Data, self) + 1);
    return *(Class *)self == datas.concrete && !is_lent ? retain(self)
                                                        : create(data.bytes, data.length, __func__);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [[NSMutableData alloc] initWithData:self];
}

- (NSString *)description {
    Data data = contents_of(self);
    BUILDER(builder);
    string_append(&builder, ASCII_TEXT("<"));
    for (size_t i = 0; i < data.length; i++) {
        static const char digits[] = "0123456789abcdef";
        char piece[] = {' ', digits[data.bytes[i] >> 4], digits[data.bytes[i] & 15]};
        string_append(&builder, text_from((Text){piece, sizeof piece, false}, !i || i % 4));
    }
    string_append(&builder, ASCII_TEXT(">"));
    return autorelease(string_create_built(&builder));
}

@end

@implementation NSMutableData
@dynamic length;

+ (void)load {
    datas.abstract_mutable = self;
}

+ (instancetype)dataWithCapacity:(NSUInteger)capacity {
    return autorelease(cluster_init(&datas, [self alloc], capacity));
}

+ (instancetype)dataWithLength:(NSUInteger)length {
    return autorelease([[self alloc] initWithLength:length]);
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if (!cluster_has_mutable(&datas, self)) return self;
    reserve(FIELDS(Data, self), sensible_capacity(capacity));
    return self;
}

- (instancetype)initWithLength:(NSUInteger)length {
    self = [self init];
    return OR_RELEASE_SELF(([self setLength:length], self));
}

- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length {
    if (!(self = [self init])) return nil;
    return OR_RELEASE_SELF((append(self, bytes, length, __func__), self));
}

- (void *)mutableBytes {
    return own_fields(self, __func__)->bytes;
}

- (void)setLength:(NSUInteger)length {
    Data *data = own_fields(self, __func__);
    reserve(data, length);
    if (length > data->length) memset(data->bytes + data->length, 0, length - data->length);
    data->length = length;
}

- (void)increaseLengthBy:(NSUInteger)extra {
    replace(self, (NSRange){[self length], 0}, NULL, extra, __func__);
}

- (void)appendBytes:(const void *)bytes length:(NSUInteger)length {
    append(self, bytes, length, __func__);
}

- (void)appendData:(NSData *)more {
    Data data = contents_of(more);
    append(self, data.bytes, data.length, __func__);
}

- (void)replaceBytesInRange:(NSRange)range withBytes:(const void *)bytes {
    overwrite(self, range, bytes, __func__);
}

- (void)replaceBytesInRange:(NSRange)range withBytes:(const void *)bytes length:(NSUInteger)length {
    replace(self, range, bytes, length, __func__);
}

- (void)resetBytesInRange:(NSRange)range {
    overwrite(self, range, NULL, __func__);
}

- (void)setData:(NSData *)other {
    Data data = contents_of(other);
    replace(self, (NSRange){0, [self length]}, data.bytes, data.length, __func__);
}

@end

static void dispose(NSData *data) {
    if (FIELDS(Data, data)->capacity) free(FIELDS(Data, data)->bytes);
    object_dispose(data);
}

@implementation AutumnData

+ (void)load {
    datas.concrete = self;
}

- (void)dealloc {
    dispose(self);
}

@end

@implementation AutumnMutableData

+ (void)load {
    datas.concrete_mutable = self;
}

- (void)dealloc {
    dispose(self);
}

@end

@implementation AutumnAdoptedData

- (NSUInteger)length {
    return adopted.length;
}

- (const void *)bytes {
    if (load_acquire(&collected) && !races_need_telling()) return collected;
    void *copy = memory_take(adopted.length, 1, BYTES);
    @synchronized(self) {
        autumn_plain_move(copy, adopted.bytes, collected ? 0 : adopted.length);
        if (!collected) store_release(&collected, copy);
    }
    return collected;
}

// Another finalizer may still ask for the bytes.
- (void)finalize {
    @synchronized(self) {
        if (!collected) adopted.length = 0;
        free(adopted.bytes);
    }
}

@end
