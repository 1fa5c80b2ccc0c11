#import "Symbol.h"

@interface Binding : Root
@property(nonatomic) id value;
@end

@interface Scope : Root
- (instancetype)initWithParent:(Scope *)parent;
- (void)define:(Symbol *)name as:(id)value;
- (Binding *)lookUp:(Symbol *)name;
@end
