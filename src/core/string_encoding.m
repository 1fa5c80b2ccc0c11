// Strings as bytes and as numbers.
#include "core/data.h"
#include "core/interned.h"
#include "core/strings.h"

// Nil if the encoding cannot express the text. Two NULs follow the data's bytes.
static NSData *create_encoded(Text text, Encoding encoding, bool has_mark) {
    static const unichar mark = 0xFEFF;
    size_t size = autumn_plain_encode(text, encoding, NULL), start = has_mark ? sizeof mark : 0;
    if (size == INVALID_TEXT) return nil;
    NSData *data = data_create_blank(start + size, sizeof(unichar));
    uint8_t *bytes = FIELDS(Data, data)->bytes;
    if (has_mark) autumn_plain_move(bytes, &mark, sizeof mark);
    autumn_plain_encode(text, encoding, bytes + start);
    return data;
}

FAST_PATH const char *c_string(NSString *self, Encoding encoding) {
    static Interned literals;
    Text text = text_of(self);
    if (!text.is_wide && encoding < UTF_16) {
        Class cls = class_in_memory(self);
        if (cls == strings.concrete || cls == literal_class) return FIELDS(String, self)->units;
        // Programs rely on a literal's bytes to last as long as the literal.
        if (is_tiny(self) && !((uintptr_t)self & TINY_IS_MADE))
            return intern(&literals, text.units, text.length, NULL);
    }
    NSData *data = create_encoded(text, encoding, false);
    if (!data) return NULL;
    const char *bytes = (const char *)FIELDS(Data, data)->bytes;
    if (class_in_memory(self) == literal_class)
        bytes = intern(&literals, bytes, FIELDS(Data, data)->length + 1, NULL);
    autorelease(data);
    return bytes;
}

@implementation NSString (Encoding)

- (const char *)UTF8String {
    return c_string(self, UTF_8);
}

- (const char *)cStringUsingEncoding:(NSStringEncoding)encoding {
    return c_string(self, encoding_for(encoding, __func__));
}

- (BOOL)getCString:(char *)buffer maxLength:(NSUInteger)room encoding:(NSStringEncoding)wanted {
    Text text = text_of(self);
    Encoding encoding = encoding_for(wanted, __func__);
    size_t size = autumn_plain_encode(text, encoding, NULL), end = encoding < UTF_16 ? 1 : 2;
    if (size == INVALID_TEXT || size + end > room) return NO;
    autumn_plain_encode(text, encoding, (uint8_t *)buffer);
    memset(buffer + size, 0, end);
    return YES;
}

- (NSData *)dataUsingEncoding:(NSStringEncoding)wanted {
    Encoding encoding = encoding_for(wanted, __func__);
    return autorelease(create_encoded(text_of(self), encoding, encoding == UTF_16));
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
    size_t size = autumn_plain_encode(text_of(self), encoding_for(encoding, __func__), NULL);
    return size == INVALID_TEXT ? 0 : size;
}

- (int)intValue {
    int64_t value = autumn_plain_read_integer(text_of(self));
    return value < INT_MIN ? INT_MIN : value > INT_MAX ? INT_MAX : (int)value;
}

- (NSInteger)integerValue {
    return autumn_plain_read_integer(text_of(self));
}

- (long long)longLongValue {
    return autumn_plain_read_integer(text_of(self));
}

- (float)floatValue {
    return (float)autumn_plain_read_real(text_of(self));
}

- (double)doubleValue {
    return autumn_plain_read_real(text_of(self));
}

- (BOOL)boolValue {
    return autumn_plain_read_truth(text_of(self));
}

@end
