#import "../List.h"
#import "Symbol.h"

// A punctuation mark's kind is its own character.
typedef int TokenKind;
enum {
    TokenEnd = 256,
    TokenNumber,
    TokenName,
    TokenFunction,
    TokenYields,
    TokenLet,
    TokenIf,
    TokenElse,
    TokenRepeat
};

@interface Token : Root
@property(nonatomic) TokenKind kind;
@property(nonatomic) int line;
@property(nonatomic) unsigned number;
@property(nonatomic) Symbol *symbol;
@end

@interface Lexer : Root
- (List<Token *> *)tokenise:(Text *)source;
@end
