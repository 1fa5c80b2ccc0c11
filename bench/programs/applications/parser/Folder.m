#import "Folder.h"

static unsigned valueOf(Expression *constant) { return ((Literal *)constant).value; }

static BOOL isRightIdentity(Expression *operand, char sign) {
    if (!operand.constant) return NO;
    if (sign == '+' || sign == '-') return valueOf(operand) == 0;
    return (sign == '*' || sign == '/') && valueOf(operand) == 1;
}

@implementation Folder
- (List *)foldAll:(List *)nodes {
    List *folded = [List list];
    [nodes each:^(Node *node) {
        Node *replacement = [node accept:self];
        if (replacement) [folded add:replacement];
    }];
    return folded;
}

- (id)visitLiteral:(Literal *)node {
    return node;
}

- (id)visitVariable:(Variable *)node {
    return node;
}

- (id)visitOperation:(Operation *)node {
    Expression *left = [node.left accept:self], *right = [node.right accept:self];
    if (left.constant && right.constant) {
        _simplifications++;
        return [Literal literalWithValue:[node applyTo:valueOf(left) and:valueOf(right)]];
    }
    if (isRightIdentity(right, node.sign)) {
        _simplifications++;
        return left;
    }
    if (left == node.left && right == node.right) return node;
    return [[Operation alloc] initWithSign:node.sign left:left right:right];
}

- (id)visitCall:(Call *)node {
    return [[Call alloc] initWithName:node.name arguments:[self foldAll:node.arguments]];
}

- (id)visitAssignment:(Assignment *)node {
    return [[Assignment alloc] initWithName:node.name value:[node.value accept:self]];
}

- (id)visitDeclaration:(Declaration *)node {
    return [[Declaration alloc] initWithName:node.name value:[node.value accept:self]];
}

- (id)visitCompound:(Compound *)node {
    return [[Compound alloc] initWithStatements:[self foldAll:node.statements]];
}

- (id)visitConditional:(Conditional *)node {
    Expression *test = [node.test accept:self];
    if (test.constant) {
        _simplifications++;
        return [(valueOf(test) ? node.body : node.alternative) accept:self];
    }
    return [[Conditional alloc] initWithTest:test
                                        body:[node.body accept:self]
                                 alternative:[node.alternative accept:self]];
}

- (id)visitLoop:(Loop *)node {
    return [[Loop alloc] initWithTimes:[node.times accept:self] body:[node.body accept:self]];
}

- (id)visitFunction:(Function *)node {
    return [[Function alloc] initWithName:node.name
                               parameters:node.parameters
                                     body:[node.body accept:self]
                                   result:[node.result accept:self]];
}
@end
