#import "Symbol.h"
#include <string.h>

enum { BucketCount = 128 };

@interface Symbol ()
@property(nonatomic, readwrite) Text *name;
@property(nonatomic) Symbol *nextInBucket;
@end

@implementation Symbol
@end

@implementation SymbolTable {
    Symbol *_buckets[BucketCount];
}

- (Symbol *)intern:(const char *)characters length:(size_t)length {
    size_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + (unsigned char)characters[i];
    size_t bucket = hash % BucketCount;
    for (Symbol *known = _buckets[bucket]; known; known = known.nextInBucket) {
        Text *name = known.name;
        if (name.length == length && memcmp(name.characters, characters, length) == 0) return known;
    }
    Symbol *symbol = [Symbol new];
    symbol.name = [Text new];
    for (size_t i = 0; i < length; i++) [symbol.name appendCharacter:characters[i]];
    symbol.nextInBucket = _buckets[bucket];
    _buckets[bucket] = symbol;
    return symbol;
}
@end
