// Old containers that gain nodes in collected memory. libstdc++ links those of lists and maps.
#include "support/cases.h"

#include <list>
#include <map>
#include <new>
#include <vector>

template <class T> struct Collected {
    using value_type = T;
    Collected() = default;
    template <class Other> Collected(const Collected<Other> &) {}
    T *allocate(size_t count) { return static_cast<T *>(autumn_gc_allocate(count * sizeof(T))); }
    void deallocate(T *, size_t) {}
    bool operator==(const Collected &) const { return true; }
    bool operator!=(const Collected &) const { return false; }
};

using List = std::list<void *, Collected<void *>>;
using Map = std::map<int, void *, std::less<int>, Collected<std::pair<const int, void *>>>;
using Vector = std::vector<void *, Collected<void *>>;

enum { COUNT = 100 };
static List *list;
static Map *map;
static Vector *vector;
static int round_number;

static void add_to_each() {
    List spliced;
    for (int i = round_number * COUNT; i < (round_number + 1) * COUNT; i++) {
        (i % COUNT < COUNT / 2 ? *list : spliced).push_back(new_sample(i));
        map->emplace(i, new_sample(i));
        map->emplace(-1 - i, nullptr);
        vector->push_back(new_sample(i));
    }
    list->splice(list->end(), spliced);
    map->erase(map->begin(), map->find(0));
    list->reverse();
    spliced.swap(*list);
    spliced.reverse();
    list->swap(spliced);
}

static void check_each() {
    size_t count = (size_t)(round_number + 1) * COUNT;
    CHECK(list->size() == count && map->size() == count && vector->size() == count);
    unsigned seed = 0;
    for (void *sample : *list) CHECK(is_intact(sample, seed++));
    CHECK(seed == count);
    for (auto &entry : *map) CHECK(is_intact(entry.second, entry.first));
    for (size_t i = 0; i < count; i++) CHECK(is_intact((*vector)[i], i));
}

int main() {
    list = new (old_holder()) List;
    map = new (old_holder()) Map;
    vector = new (old_holder()) Vector;
    for (; round_number < 3; round_number++) {
        run_and_wipe(add_to_each);
        collect_and_overwrite();
        run_and_wipe(check_each);
    }
}
