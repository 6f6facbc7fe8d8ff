/* The objects that were allocated while profiling and are not freed yet, by address. It keeps none of them alive. */
#include "profiler.h"

#include <dlfcn.h>

enum { BITS = 19, SIZE = 1 << BITS, MOST = SIZE / 4 * 3 };

typedef struct {
    VALUE object;
    Account *account;
} Entry;

/* The spare is for moving them all. */
static Entry *entries, *spare;
static size_t count, missed;

bool survivors_open(void) {
    missed = 0;
    if (!entries) entries = calloc(SIZE, sizeof(Entry));
    if (!spare) spare = calloc(SIZE, sizeof(Entry));
    return entries && spare;
}

static size_t home(VALUE object) { return (size_t)((object * 0x9E3779B97F4A7C15ULL) >> (64 - BITS)); }

static size_t place(VALUE object) {
    size_t at = home(object);
    while (entries[at].object && entries[at].object != object) at = (at + 1) % SIZE;
    return at;
}

void survivors_add(VALUE object, Account *account) {
    if (count == MOST) {
        missed++;
        return;
    }
    Entry *entry = &entries[place(object)];
    if (!entry->object) count++;
    *entry = (Entry){object, account};
}

/* Later entries move up into the gap, so that none is cut off from its home. */
void survivors_remove(VALUE object) {
    size_t gap = place(object);
    if (!entries[gap].object) return;
    for (size_t at = (gap + 1) % SIZE; entries[at].object; at = (at + 1) % SIZE) {
        if ((at - home(entries[at].object)) % SIZE < (at - gap) % SIZE) continue;
        entries[gap] = entries[at];
        gap = at;
    }
    entries[gap].object = 0;
    count--;
}

void survivors_move(void) {
    if (!count) return;
    Entry *old = entries;
    entries = spare;
    spare = old;
    count = 0;
    for (size_t at = 0; at < SIZE; at++) {
        if (old[at].object) survivors_add(rb_gc_location(old[at].object), old[at].account);
        old[at].object = 0;
    }
}

/* After a full collection, and outside any hook, where asking for a size is safe. Gives how many objects found no room. */
size_t survivors_charge(void) {
    size_t (*size_of)(VALUE) = (size_t(*)(VALUE))dlsym(RTLD_DEFAULT, "rb_obj_memsize_of");
    for (size_t at = 0; at < SIZE; at++) {
        Entry entry = entries[at];
        entries[at].object = 0;
        if (!entry.object || RB_BUILTIN_TYPE(entry.object) == RUBY_T_NONE || RB_BUILTIN_TYPE(entry.object) == RUBY_T_ZOMBIE) continue;
        entry.account->kept_objects++;
        if (size_of) entry.account->kept_bytes += (double)size_of(entry.object);
    }
    count = 0;
    return missed;
}
