#import "../List.h"
#import "Symbol.h"

@protocol Visitor;

// Nodes never change, so a transformed tree may share them with the original.
@interface Node : Root
- (id)accept:(id<Visitor>)visitor;
@end

@interface Expression : Node
@property(nonatomic, readonly, getter=isConstant) BOOL constant;
@end

@interface Literal : Expression
@property(nonatomic, readonly) unsigned value;
+ (instancetype)literalWithValue:(unsigned)value;
@end

@interface Variable : Expression
@property(nonatomic, readonly) Symbol *name;
- (instancetype)initWithName:(Symbol *)name;
@end

@interface Operation : Expression
@property(nonatomic, readonly) char sign;
@property(nonatomic, readonly) Expression *left, *right;
- (instancetype)initWithSign:(char)sign left:(Expression *)left right:(Expression *)right;
// Arithmetic wraps, and division by zero gives zero.
- (unsigned)applyTo:(unsigned)left and:(unsigned)right;
@end

@interface Call : Expression
@property(nonatomic, readonly) Symbol *name;
@property(nonatomic, readonly) List<Expression *> *arguments;
- (instancetype)initWithName:(Symbol *)name arguments:(List<Expression *> *)arguments;
@end

@interface Statement : Node
@end

@interface Assignment : Statement
@property(nonatomic, readonly) Symbol *name;
@property(nonatomic, readonly) Expression *value;
- (instancetype)initWithName:(Symbol *)name value:(Expression *)value;
@end

@interface Declaration : Assignment
@end

@interface Compound : Statement
@property(nonatomic, readonly) List<Statement *> *statements;
- (instancetype)initWithStatements:(List<Statement *> *)statements;
@end

@interface Conditional : Statement
@property(nonatomic, readonly) Expression *test;
@property(nonatomic, readonly) Compound *body, *alternative;
- (instancetype)initWithTest:(Expression *)test
                        body:(Compound *)body
                 alternative:(Compound *)alternative;
@end

@interface Loop : Statement
@property(nonatomic, readonly) Expression *times;
@property(nonatomic, readonly) Compound *body;
- (instancetype)initWithTimes:(Expression *)times body:(Compound *)body;
@end

@interface Function : Node
@property(nonatomic, readonly) Symbol *name;
@property(nonatomic, readonly) List<Symbol *> *parameters;
@property(nonatomic, readonly) Compound *body;
@property(nonatomic, readonly) Expression *result;
- (instancetype)initWithName:(Symbol *)name
                  parameters:(List<Symbol *> *)parameters
                        body:(Compound *)body
                      result:(Expression *)result;
@end

@protocol Visitor
- (id)visitLiteral:(Literal *)node;
- (id)visitVariable:(Variable *)node;
- (id)visitOperation:(Operation *)node;
- (id)visitCall:(Call *)node;
- (id)visitAssignment:(Assignment *)node;
- (id)visitDeclaration:(Declaration *)node;
- (id)visitCompound:(Compound *)node;
- (id)visitConditional:(Conditional *)node;
- (id)visitLoop:(Loop *)node;
- (id)visitFunction:(Function *)node;
@end
