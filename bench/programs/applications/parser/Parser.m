#import "Parser.h"
#import "../Check.h"

static int precedence(TokenKind kind) {
    switch (kind) {
    case '<': return 1;
    case '+':
    case '-': return 2;
    case '*':
    case '/':
    case '%': return 3;
    default: return 0;
    }
}

@implementation Parser {
    List<Token *> *_tokens;
    size_t _position;
}

- (instancetype)initWithTokens:(List<Token *> *)tokens {
    if ((self = [super init])) _tokens = tokens;
    return self;
}

- (Token *)current {
    return _tokens[_position];
}

- (Token *)match:(TokenKind)kind {
    return self.current.kind == kind ? _tokens[_position++] : nil;
}

- (Token *)expect:(TokenKind)kind {
    Token *token = [self match:kind];
    if (!token) {
        fprintf(stderr, "line %d: unexpected token\n", self.current.line);
        fail("syntax error");
    }
    return token;
}

- (List *)parseBracketedList:(id (^)(void))parseItem {
    List *items = [List list];
    [self expect:'('];
    do [items add:parseItem()];
    while ([self match:',']);
    [self expect:')'];
    return items;
}

- (Expression *)parseOperand {
    Token *number = [self match:TokenNumber];
    if (number) return [Literal literalWithValue:number.number];
    if ([self match:'(']) {
        Expression *inner = [self parseExpression];
        [self expect:')'];
        return inner;
    }
    Symbol *name = [self expect:TokenName].symbol;
    if (self.current.kind != '(') return [[Variable alloc] initWithName:name];
    List *arguments = [self parseBracketedList:^{
        return [self parseExpression];
    }];
    return [[Call alloc] initWithName:name arguments:arguments];
}

- (Expression *)parseOperationsAbove:(int)level {
    Expression *left = [self parseOperand];
    while (precedence(self.current.kind) > level) {
        TokenKind sign = _tokens[_position++].kind;
        Expression *right = [self parseOperationsAbove:precedence(sign)];
        left = [[Operation alloc] initWithSign:(char)sign left:left right:right];
    }
    return left;
}

- (Expression *)parseExpression {
    return [self parseOperationsAbove:0];
}

- (Statement *)parseStatement {
    if (self.current.kind == '{') return [self parseCompound];
    if ([self match:TokenIf]) {
        Expression *test = [self parseExpression];
        Compound *body = [self parseCompound];
        Compound *alternative = [self match:TokenElse] ? [self parseCompound] : nil;
        return [[Conditional alloc] initWithTest:test body:body alternative:alternative];
    }
    if ([self match:TokenRepeat]) {
        Expression *times = [self parseExpression];
        return [[Loop alloc] initWithTimes:times body:[self parseCompound]];
    }
    BOOL declares = [self match:TokenLet] != nil;
    Symbol *name = [self expect:TokenName].symbol;
    [self expect:'='];
    Expression *value = [self parseExpression];
    [self expect:';'];
    if (declares) return [[Declaration alloc] initWithName:name value:value];
    return [[Assignment alloc] initWithName:name value:value];
}

- (Compound *)parseCompound {
    List<Statement *> *statements = [List list];
    [self expect:'{'];
    while (![self match:'}']) [statements add:[self parseStatement]];
    return [[Compound alloc] initWithStatements:statements];
}

- (Function *)parseFunction {
    [self expect:TokenFunction];
    Symbol *name = [self expect:TokenName].symbol;
    List *parameters = [self parseBracketedList:^{
        return [self expect:TokenName].symbol;
    }];
    Compound *body = [self parseCompound];
    [self expect:TokenYields];
    Expression *result = [self parseExpression];
    [self expect:';'];
    return [[Function alloc] initWithName:name parameters:parameters body:body result:result];
}

- (List<Function *> *)parseScript {
    List<Function *> *functions = [List list];
    while (![self match:TokenEnd]) [functions add:[self parseFunction]];
    return functions;
}
@end
