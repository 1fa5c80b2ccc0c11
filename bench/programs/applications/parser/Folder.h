#import "Syntax.h"

// Folds constants, drops operations that change nothing, and removes branches never taken.
@interface Folder : Root <Visitor>
@property(nonatomic, readonly) long simplifications;
- (List *)foldAll:(List *)nodes;
@end
