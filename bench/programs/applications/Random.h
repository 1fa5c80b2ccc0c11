#import "root.h"
#include <stdint.h>

// Gives the same numbers everywhere, which rand() does not.
@interface Random : Root
- (instancetype)initWithSeed:(uint64_t)seed;
- (int)below:(int)limit;
- (int)from:(int)lowest through:(int)highest;
- (BOOL)chance:(int)percent;
@end
