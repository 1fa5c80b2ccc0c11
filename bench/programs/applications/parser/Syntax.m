#import "Syntax.h"
#import "../Check.h"

@implementation Node
- (id)accept:(id<Visitor>)visitor {
    fail("a node's class must override -accept:");
}
@end

@implementation Expression
- (BOOL)isConstant {
    return NO;
}
@end

@implementation Literal
+ (instancetype)literalWithValue:(unsigned)value {
    Literal *literal = [self new];
    literal->_value = value;
    return literal;
}

- (BOOL)isConstant {
    return YES;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitLiteral:self];
}
@end

@implementation Variable
- (instancetype)initWithName:(Symbol *)name {
    if ((self = [super init])) _name = name;
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitVariable:self];
}
@end

@implementation Operation
- (instancetype)initWithSign:(char)sign left:(Expression *)left right:(Expression *)right {
    if ((self = [super init])) {
        _sign = sign;
        _left = left;
        _right = right;
    }
    return self;
}

- (unsigned)applyTo:(unsigned)left and:(unsigned)right {
    switch (_sign) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return right ? left / right : 0;
    case '%': return right ? left % right : 0;
    case '<': return left < right;
    default: fail("unknown operator");
    }
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitOperation:self];
}
@end

@implementation Call
- (instancetype)initWithName:(Symbol *)name arguments:(List<Expression *> *)arguments {
    if ((self = [super init])) {
        _name = name;
        _arguments = arguments;
    }
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitCall:self];
}
@end

@implementation Statement
@end

@implementation Assignment
- (instancetype)initWithName:(Symbol *)name value:(Expression *)value {
    if ((self = [super init])) {
        _name = name;
        _value = value;
    }
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitAssignment:self];
}
@end

@implementation Declaration
- (id)accept:(id<Visitor>)visitor {
    return [visitor visitDeclaration:self];
}
@end

@implementation Compound
- (instancetype)initWithStatements:(List<Statement *> *)statements {
    if ((self = [super init])) _statements = statements;
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitCompound:self];
}
@end

@implementation Conditional
- (instancetype)initWithTest:(Expression *)test
                        body:(Compound *)body
                 alternative:(Compound *)alternative {
    if ((self = [super init])) {
        _test = test;
        _body = body;
        _alternative = alternative;
    }
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitConditional:self];
}
@end

@implementation Loop
- (instancetype)initWithTimes:(Expression *)times body:(Compound *)body {
    if ((self = [super init])) {
        _times = times;
        _body = body;
    }
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitLoop:self];
}
@end

@implementation Function
- (instancetype)initWithName:(Symbol *)name
                  parameters:(List<Symbol *> *)parameters
                        body:(Compound *)body
                      result:(Expression *)result {
    if ((self = [super init])) {
        _name = name;
        _parameters = parameters;
        _body = body;
        _result = result;
    }
    return self;
}

- (id)accept:(id<Visitor>)visitor {
    return [visitor visitFunction:self];
}
@end
