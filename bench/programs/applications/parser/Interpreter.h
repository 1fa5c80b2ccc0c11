#import "Syntax.h"

// Evaluates each expression to a Literal.
@interface Interpreter : Root <Visitor>
// Calls every function in the script, and returns a digest of their results.
- (unsigned)run:(List<Function *> *)script;
@end
