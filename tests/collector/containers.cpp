// The library's lists, sets and maps work in collected memory, though it links their nodes itself.
#include "collect.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <map>
#include <thread>
#include <unordered_map>
#include <vector>

namespace {
template <class T> struct Collected {
    using value_type = T;
    Collected() = default;
    template <class U> Collected(const Collected<U> &) {}
    T *allocate(size_t count) { return static_cast<T *>(autumn_gc_allocate(count * sizeof(T))); }
    void deallocate(T *, size_t) {}
    bool operator==(const Collected &) const { return true; }
    bool operator!=(const Collected &) const { return false; }
};

using Entry = std::pair<const unsigned, void *>;
using List = std::list<Entry, Collected<Entry>>;

struct Containers {
    List list;
    std::map<unsigned, void *, std::less<>, Collected<Entry>> map;
    std::unordered_map<unsigned, void *, std::hash<unsigned>, std::equal_to<>, Collected<Entry>>
        table;
    std::vector<void *, Collected<void *>> vector;
};

template <class Container> void check_entries(const Container &container) {
    size_t count = 0;
    for (const Entry &entry : container) CHECK(is_intact(entry.second, entry.first) && ++count);
    CHECK(count == container.size());
}

void change(Containers &all, unsigned &state) {
    List fresh;
    for (int i = 0; i < 200; i++) {
        unsigned key = rand_r(&state) % 2000;
        if (!all.map.erase(key)) all.map.emplace(key, new_sample(key));
        if (!all.table.erase(key)) all.table.emplace(key, new_sample(key));
        fresh.emplace_back(key, new_sample(key));
        all.vector.push_back(new_sample(0));
    }
    all.list.splice(std::next(all.list.begin(), long(all.list.size() / 2)), fresh);
    all.list.remove_if([&](const Entry &) { return rand_r(&state) % 8 == 0; });
    all.list.reverse();
    if (rand_r(&state) % 4 == 0) all.list.sort();
    std::rotate(all.vector.begin(), all.vector.end() - 100, all.vector.end());
    all.vector.resize(all.vector.size() * 7 / 8);
}
} // namespace

int main() {
    auto *all = new (autumn_gc_allocate(sizeof(Containers))) Containers;
    std::atomic<bool> is_over(false);
    // The thread's own copy of the pointer is in `malloc` memory, so this frame holds the block.
    void *lent = new_sample(9);
    std::thread collector([&is_over, lent] {
        for (; !is_over; usleep(3000)) autumn_gc_collect(AUTUMN_GC_FULL);
        CHECK(is_intact(lent, 9));
    });
    unsigned state = 1;
    for (long round = scaled(80, 4000); round > 0; round--) {
        change(*all, state);
        autumn_gc_collect(AUTUMN_GC_YOUNG);
        make_local_garbage(128 * KB, SAMPLE_SIZE);
        check_entries(all->list);
        check_entries(all->map);
        check_entries(all->table);
        for (void *sample : all->vector) CHECK(is_intact(sample, 0));
    }
    is_over = true;
    collector.join();
    GC_reachable_here(lent);
}
