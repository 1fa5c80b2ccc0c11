// Monthly sales reports: group, filter, total and sort model objects.
#import "sample.h"

enum { CUSTOMERS = 2000, PRODUCTS = 500, MONTHS = 12, ORDERS_PER_MONTH = 10000 };

@interface Order : NSObject
@property(nonatomic, copy) NSString *customer;
@property(nonatomic, copy) NSArray *products;
@property(nonatomic) long cents;
@end

@implementation Order
@end

static NSArray *names(int count) {
    NSMutableArray *names = [NSMutableArray array];
    for (int i = 0; i < count; i++)
        [names addObject:[NSString stringWithFormat:@"%@-%d", random_word(), i]];
    return names;
}

static NSArray *month_of_orders(NSArray *customers, NSArray *products) {
    NSMutableArray *orders = [NSMutableArray array];
    for (int i = 0; i < ORDERS_PER_MONTH; i++) {
        NSMutableArray *basket = [NSMutableArray array];
        for (unsigned left = 1 + random_below(4); left > 0; left--)
            [basket addObject:products[random_below(PRODUCTS)]];
        Order *order = [[Order alloc] init];
        order.customer = customers[random_below(CUSTOMERS)];
        order.products = basket;
        order.cents = 100 + random_below(20000);
        [orders addObject:order];
    }
    return orders;
}

static NSDictionary *group_by_customer(NSArray *orders) {
    NSMutableDictionary *groups = [NSMutableDictionary dictionary];
    for (Order *order in orders) {
        NSMutableArray *group = groups[order.customer];
        if (!group) groups[order.customer] = group = [NSMutableArray array];
        [group addObject:order];
    }
    return groups;
}

static NSString *best_customer(NSDictionary *groups) {
    NSMutableDictionary *totals = [NSMutableDictionary dictionary];
    [groups enumerateKeysAndObjectsUsingBlock:^(id customer, NSArray *orders, BOOL *stop) {
        long total = 0;
        for (Order *order in orders) total += order.cents;
        totals[customer] = @(total);
    }];
    NSArray *ranking = [totals.allKeys sortedArrayUsingComparator:^(NSString *a, NSString *b) {
        return [totals[b] compare:totals[a]] ?: [a compare:b];
    }];
    return ranking.firstObject;
}

static NSUInteger products_in_large_orders(NSArray *orders) {
    NSIndexSet *large =
        [orders indexesOfObjectsPassingTest:^(Order *order, NSUInteger i, BOOL *stop) {
            return (BOOL)(order.cents > 19000);
        }];
    NSMutableSet *products = [NSMutableSet set];
    for (Order *order in [orders objectsAtIndexes:large])
        [products addObjectsFromArray:order.products];
    return products.count;
}

static long median_cents(NSArray *orders) {
    NSArray *sorted = [orders sortedArrayUsingComparator:^NSComparisonResult(Order *a, Order *b) {
        return (a.cents > b.cents) - (a.cents < b.cents);
    }];
    return [sorted[sorted.count / 2] cents];
}

int main(void) {
    @autoreleasepool {
        NSArray *customers = names(CUSTOMERS), *products = names(PRODUCTS);
        NSCountedSet *sold = [NSCountedSet set];
        for (int month = 1; month <= MONTHS; month++) {
            @autoreleasepool {
                NSArray *orders = month_of_orders(customers, products);
                for (Order *order in orders) [sold addObjectsFromArray:order.products];
                print_line([NSString
                    stringWithFormat:@"%d: best %@, median %ld, %lu products", month,
                                     best_customer(group_by_customer(orders)), median_cents(orders),
                                     products_in_large_orders(orders)]);
            }
        }
        printf("first product sold %lu times\n", [sold countForObject:products[0]]);
    }
}
