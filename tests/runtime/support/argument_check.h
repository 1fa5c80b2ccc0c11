// Part of send_keeps_arguments.m. Each inclusion defines check_width_WIDTH, for vectors of WIDTH
// bytes and the instructions that TARGET enables.
#define JOIN_EXPANDED(name, width) name##_##width
#define JOIN(name, width) JOIN_EXPANDED(name, width)
#define Vector JOIN(Vector, WIDTH)
#define lanes JOIN(lanes, WIDTH)

typedef double Vector __attribute__((vector_size(WIDTH)));
static Vector lanes;

TARGET static long JOIN(take, WIDTH)(id self, SEL selector, NINE(PARAMETER)) {
    CHECK(object_isClass(self) && sel_isEqual(selector, @selector(take)));
    NINE(CHECK_ARGUMENT);
    return WIDTH;
}

TARGET static Large JOIN(take_large, WIDTH)(id self, SEL selector, NINE(PARAMETER)) {
    return (Large){{[3] = JOIN(take, WIDTH)(self, selector, NINE(FORWARDED))}};
}

TARGET static void JOIN(check_width, WIDTH)(void) {
    for (unsigned i = 0; i < WIDTH / sizeof(double); i++) lanes[i] = 100 * (i + 1);
    int before = initializations;
    SEL selector = @selector(take);

    id receiver = fresh_class_with((IMP)JOIN(take, WIDTH));
    CHECK(AS(long, objc_msgSend, NINE(PARAMETER))(receiver, selector, NINE(ARGUMENT)) == WIDTH);

    receiver = fresh_class_with((IMP)JOIN(take_large, WIDTH));
    Large large =
        AS(Large, objc_msgSend_stret, NINE(PARAMETER))(receiver, selector, NINE(ARGUMENT));
    CHECK(large.values[3] == WIDTH && initializations == before + 2);
}

#undef WIDTH
#undef TARGET
