/* Shares each collection's time among the stacks that built up the pressure behind it. A collection runs in many
 * slices, so its shares are fixed when it starts, and its time is charged when the next one does. */
#include "profiler.h"

#include <time.h>

static VALUE hook, gc_by, major_by, by_slots, by_malloc, by_old_malloc;
static bool booting;
static double entered_at, unpaid_seconds, total_seconds;

/* A slice runs on one thread, whose clock stands still while the system runs something else. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void settle(void) {
    uint32_t count;
    Account *accounts = stacks_accounts(&count);
    for (uint32_t at = 0; at < count; at++) accounts[at].gc_seconds += unpaid_seconds * accounts[at].gc_share;
    total_seconds += unpaid_seconds;
    unpaid_seconds = 0;
}

/* `oldmalloc` is never the reason for a collection, only for making it a major one, which is most of its cost. */
static void share_out(void) {
    VALUE reason = rb_gc_latest_gc_info(gc_by);
    VALUE major = rb_gc_latest_gc_info(major_by);
    bool by_pressure = reason == by_slots || reason == by_malloc;
    Account *asker = by_pressure ? NULL : stacks_current(true, Qnil);
    uint32_t count;
    Account *accounts = stacks_accounts(&count);
    double sum = 0;
    for (uint32_t at = 0; at < count; at++) {
        Account *account = &accounts[at];
        float pressure = reason == by_slots ? account->slot_pressure : account->malloc_pressure;
        if (major == by_old_malloc) pressure = account->old_pressure;
        account->gc_share = by_pressure ? pressure : 0;
        sum += account->gc_share;
        account->slot_pressure = account->malloc_pressure = 0;
        if (!NIL_P(major)) account->old_pressure = 0;
    }
    for (uint32_t at = 0; sum > 0 && at < count; at++) accounts[at].gc_share /= (float)sum;
    if (sum <= 0) (asker ? asker : accounts)->gc_share = 1;
}

static void on_event(VALUE point, void *data) {
    rb_event_flag_t event = rb_tracearg_event_flag(rb_tracearg_from_tracepoint(point));
    (void)data;
    if (event == RUBY_INTERNAL_EVENT_GC_EXIT || event == RUBY_INTERNAL_EVENT_GC_START) unpaid_seconds += now() - entered_at;
    if (event == RUBY_INTERNAL_EVENT_GC_START) {
        settle();
        share_out();
        if (booting) mallocs_watch();
    }
    entered_at = now();
}

static VALUE symbol(const char *name) { return ID2SYM(rb_intern(name)); }

/* Only over a boot are new libraries looked for, since another thread could be halfway through loading one. */
void collections_start(bool over_boot) {
    booting = over_boot;
    gc_by = symbol("gc_by");
    major_by = symbol("major_by");
    by_slots = symbol("newobj");
    by_malloc = symbol("malloc");
    by_old_malloc = symbol("oldmalloc");
    /* The first call makes symbols, which a hook must not. */
    rb_gc_latest_gc_info(gc_by);
    uint32_t count;
    stacks_accounts(&count)->gc_share = 1;
    total_seconds = 0;
    if (!hook) {
        hook = rb_tracepoint_new(0, RUBY_INTERNAL_EVENT_GC_START | RUBY_INTERNAL_EVENT_GC_ENTER | RUBY_INTERNAL_EVENT_GC_EXIT, on_event, NULL);
        rb_gc_register_mark_object(hook);
    }
    rb_tracepoint_enable(hook);
}

/* Gives the seconds of all collections. */
double collections_stop(void) {
    rb_tracepoint_disable(hook);
    settle();
    return total_seconds;
}
