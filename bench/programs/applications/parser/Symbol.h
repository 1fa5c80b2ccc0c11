#import "Text.h"

// An interned name, so that names compare by identity.
@interface Symbol : Root
@property(nonatomic, readonly) Text *name;
@end

@interface SymbolTable : Root
- (Symbol *)intern:(const char *)characters length:(size_t)length;
@end
