#import "Text.h"
#include <stdint.h>

// Writes random scripts that always finish: loops are counted, and nothing recurses.
@interface Generator : Root
- (instancetype)initWithSeed:(uint64_t)seed;
- (Text *)script;
@end
