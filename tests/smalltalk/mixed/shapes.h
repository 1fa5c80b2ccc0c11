// The Objective-C and C that mixed.st calls, and is called by.
#import <Foundation/Foundation.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point origin, size;
} Rect;

typedef struct {
    char letter;
    short numbers[2];
    float real;
} Odd;

// Processors differ in how they pass these: in memory, or in vector registers.
typedef struct {
    long first, second, third;
} Longs;

typedef struct {
    float first, second, third;
} Floats;

// The compiler must read headers for the target, where char may have no sign.
enum { LeastChar = (char)-1 < 0 ? -128 : 0 };
char least_char(void);

typedef enum { ShapeIsRound = 3, ShapeIsHuge = -5000000000 } ShapeKind;
extern double ShapeScale;

@interface Shape : NSObject {
    long hidden[3];
}
@property int corners;
- (instancetype)initWithCorners:(int)corners;
- (double)area;
- (BOOL)isRound;
- (Rect)boundsAt:(Point)origin;
- (void)tidy;
- (NSString *)summary;
@end

// Each gives back what it is given.
@interface Mirror : NSObject
@end

// A proxy that forwards by invocations.
@interface Stand : NSProxy
+ (id)standFor:(id)target;
@end

// Each sends typed messages to an object of Smalltalk's, and describes the answers.
NSString *ask_with_types(id object);
NSString *ask_for_wide_values(id object);
NSString *ask_with_blocks(id object);
NSString *ask_for_too_much(id object);
NSString *use_smalltalk_classes(void);
void replace_answer(Class cls, long answer);

long add_many(long a, long b, long c, long d, long e, long f, long g, double h);
Point scale_point(Point point, float factor);
void fill(char *buffer, int *count);
long apply_twice(long (^block)(long), long start);
id make_typed_block(void);
