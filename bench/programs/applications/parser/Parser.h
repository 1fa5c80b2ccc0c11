#import "Lexer.h"
#import "Syntax.h"

@interface Parser : Root
- (instancetype)initWithTokens:(List<Token *> *)tokens;
- (List<Function *> *)parseScript;
@end
