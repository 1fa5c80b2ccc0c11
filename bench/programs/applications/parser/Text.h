#import "root.h"
#include <stddef.h>

@interface Text : Root
@property(nonatomic, readonly) const char *characters;
@property(nonatomic, readonly) size_t length;
- (void)append:(const char *)characters;
- (void)appendCharacter:(char)character;
- (void)appendNumber:(unsigned)number;
- (BOOL)isEqualToText:(Text *)other;
@end
