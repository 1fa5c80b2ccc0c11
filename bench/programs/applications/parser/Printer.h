#import "Syntax.h"

@interface Printer : Root <Visitor>
+ (Text *)sourceOf:(List<Function *> *)script;
@end
