// A small spreadsheet under ARC, with nothing but NSObject: formulas are blocks, and a cell tells
// the cells that depend on it through weak references, so that the graph has no cycles.
//
//     autumn run -fobjc-arc examples/spreadsheet.m
#import <Foundation/Foundation.h>

#include <math.h>
#include <stdio.h>

@protocol Observer <NSObject>
- (void)inputDidChange;
@end

// One link of a list that does not keep its observers alive.
@interface Subscription : NSObject
@property(nonatomic, weak) id<Observer> observer;
@property(nonatomic, strong) Subscription *next;
@end

@implementation Subscription
@end

typedef double (^Formula)(void);

@interface Cell : NSObject <Observer>
@property(nonatomic, readonly) const char *name;
// A formula is evaluated only if one of the cells that it read last time has changed.
@property(nonatomic) double value;
+ (instancetype)named:(const char *)name value:(double)value;
+ (instancetype)named:(const char *)name formula:(Formula)formula;
@end

static int liveCells;
static int evaluations;
// Every cell that is read becomes an input of this one.
static Cell *evaluatingCell;

@implementation Cell {
    Formula _formula;
    Subscription *_subscriptions;
    BOOL _stale;
}

@synthesize value = _value;

- (instancetype)initWithName:(const char *)name formula:(Formula)formula {
    if ((self = [super init])) {
        _name = name;
        _formula = formula;
        _stale = formula != nil;
        liveCells++;
    }
    return self;
}

+ (instancetype)named:(const char *)name value:(double)value {
    Cell *cell = [self named:name formula:nil];
    cell.value = value;
    return cell;
}

+ (instancetype)named:(const char *)name formula:(Formula)formula {
    return [[self alloc] initWithName:name formula:formula];
}

- (void)dealloc {
    liveCells--;
}

- (void)subscribe:(id<Observer>)observer {
    for (Subscription *each = _subscriptions; each; each = each.next)
        if (each.observer == observer) return;
    Subscription *subscription = [Subscription new];
    subscription.observer = observer;
    subscription.next = _subscriptions;
    _subscriptions = subscription;
}

// Observers subscribe again when they next read the value. One that has died reads as nil.
- (void)notifyObservers {
    Subscription *first = _subscriptions;
    _subscriptions = nil;
    for (Subscription *each = first; each; each = each.next) [each.observer inputDidChange];
}

- (void)inputDidChange {
    _stale = YES;
    [self notifyObservers];
}

- (double)value {
    Cell *reader = evaluatingCell;
    if (reader) [self subscribe:reader];
    if (_stale) {
        evaluatingCell = self;
        _value = _formula();
        evaluatingCell = reader;
        _stale = NO;
        evaluations++;
    }
    return _value;
}

- (void)setValue:(double)value {
    _value = value;
    [self notifyObservers];
}

@end

static void show(const char *title, Cell *first, Cell *second) {
    evaluations = 0;
    printf("%s\n", title);
    printf("  %-20s %10.2f\n", first.name, first.value);
    printf("  %-20s %10.2f\n", second.name, second.value);
    printf("  formulas evaluated: %d\n\n", evaluations);
}

static void planMortgage(void) {
    Cell *loan = [Cell named:"loan" value:250000];
    Cell *percent = [Cell named:"interest rate" value:4.5];
    Cell *years = [Cell named:"years" value:30];

    Formula payment = ^{
        double rate = percent.value / 100 / 12;
        return loan.value * rate / (1 - pow(1 + rate, -12 * years.value));
    };
    Cell *monthly = [Cell named:"monthly payment" formula:payment];
    Formula cost = ^{
        return monthly.value * 12 * years.value - loan.value;
    };
    Cell *interest = [Cell named:"total interest" formula:cost];

    show("Borrow 250000 at 4.5% for 30 years", monthly, interest);
    years.value = 20;
    show("Repay it in 20 years", monthly, interest);

    __weak Cell *dropped;
    @autoreleasepool {
        Cell *income = [Cell named:"monthly income" value:5200];
        Formula burden = ^{
            return 100 * monthly.value / income.value;
        };
        Cell *share = [Cell named:"percent of income" formula:burden];
        dropped = share;
        show("Set it against an income of 5200", monthly, share);
    }
    printf("The weak reference to that cell is now %s.\n\n", dropped ? "dangling" : "nil");

    percent.value = 3.5;
    show("Refinance at 3.5%", monthly, interest);
}

int main(void) {
    @autoreleasepool {
        planMortgage();
    }
    printf("Cells still alive: %d\n", liveCells);
    return liveCells != 0;
}
