#import "Text.h"
#import "../Check.h"
#include <string.h>

@implementation Text {
    char *_buffer;
    size_t _capacity;
}

- (void)dealloc {
    free(_buffer);
}

- (const char *)characters {
    return _buffer ? _buffer : "";
}

- (void)append:(const char *)characters length:(size_t)length {
    if (_length + length >= _capacity) {
        _capacity = 2 * (_length + length) + 8;
        char *larger = realloc(_buffer, _capacity);
        if (!larger) fail("out of memory");
        _buffer = larger;
    }
    memcpy(_buffer + _length, characters, length);
    _length += length;
    _buffer[_length] = '\0';
}

- (void)append:(const char *)characters {
    [self append:characters length:strlen(characters)];
}

- (void)appendCharacter:(char)character {
    [self append:&character length:1];
}

- (void)appendNumber:(unsigned)number {
    if (number >= 10) [self appendNumber:number / 10];
    [self appendCharacter:(char)('0' + number % 10)];
}

- (BOOL)isEqualToText:(Text *)other {
    return _length == other.length && memcmp(self.characters, other.characters, _length) == 0;
}
@end
