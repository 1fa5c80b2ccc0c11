// A staff table bound to its model: edits by key, observers, key paths, predicates and sorting.
#import "sample.h"

enum { DEPARTMENTS = 20, EMPLOYEES = 1000, YEARS = 30 };

@interface Department : NSObject
@property(nonatomic, copy) NSString *name;
@end

@implementation Department
@end

@interface Employee : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic) int salary;
@property(nonatomic, weak) Department *department;
@end

@implementation Employee
@end

@interface Payroll : NSObject
@property(nonatomic) long raises;
@property(nonatomic) long moves;
@end

@implementation Payroll
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    if ([path isEqualToString:@"salary"])
        self.raises +=
            [change[NSKeyValueChangeNewKey] intValue] - [change[NSKeyValueChangeOldKey] intValue];
    else
        self.moves++;
}
@end

static NSArray *hire(NSArray *departments) {
    NSMutableArray *staff = [NSMutableArray array];
    for (int i = 0; i < EMPLOYEES; i++) {
        Employee *employee = [[Employee alloc] init];
        [employee setValuesForKeysWithDictionary:@{
            @"name" : [NSString stringWithFormat:@"%@ %d", random_word(), i],
            @"salary" : @(30000 + random_below(40000)),
            @"department" : departments[random_below(DEPARTMENTS)]
        }];
        [staff addObject:employee];
    }
    return staff;
}

static void review(NSArray *staff, NSArray *departments) {
    for (Employee *employee in staff) {
        int salary = [[employee valueForKey:@"salary"] intValue];
        [employee setValue:@(salary + random_below(1000)) forKey:@"salary"];
        if (random_below(10) == 0) employee.department = departments[random_below(DEPARTMENTS)];
    }
}

static void report(NSArray *staff) {
    NSArray *senior =
        [staff filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"salary > 60000"]];
    NSArray *table = [senior sortedArrayUsingDescriptors:@[
        [NSSortDescriptor sortDescriptorWithKey:@"department.name" ascending:YES],
        [NSSortDescriptor sortDescriptorWithKey:@"name" ascending:YES]
    ]];
    print_line([NSString stringWithFormat:@"total %@, %lu senior, first %@",
                                          [staff valueForKeyPath:@"@sum.salary"], table.count,
                                          [[table valueForKey:@"name"] firstObject]]);
}

int main(void) {
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) NSMutableArray *departments = [NSMutableArray array];
        for (int i = 0; i < DEPARTMENTS; i++) {
            [departments addObject:[[Department alloc] init]];
            [departments.lastObject setValue:random_word() forKey:@"name"];
        }
        NSArray *staff = hire(departments), *watched = @[ @"salary", @"department" ];
        Payroll *payroll = [[Payroll alloc] init];
        NSKeyValueObservingOptions options =
            NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
        for (Employee *employee in staff)
            for (NSString *key in watched)
                [employee addObserver:payroll forKeyPath:key options:options context:NULL];
        for (int year = 0; year < YEARS; year++) {
            @autoreleasepool {
                review(staff, departments);
                report(staff);
            }
        }
        for (Employee *employee in staff)
            for (NSString *key in watched) [employee removeObserver:payroll forKeyPath:key];
        printf("raises %ld, moves %ld\n", payroll.raises, payroll.moves);
    }
}
