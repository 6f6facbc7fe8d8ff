/* Counts every object and every byte, and samples the stacks that ask for them. */
#include "profiler.h"

#include <errno.h>

/* Exported by every supported Ruby, but declared only by some. */
int ruby_thread_has_gvl_p(void);

/* The mean gaps between samples. Each gap is random, so that no loop can fall in step with them. */
enum { OBJECT_GAP = 256, BYTE_GAP = 64 * 1024, BASE_SLOT_BYTES = 40 };

static bool sampling, exact, retaining, busy, sees_mallocs;
static uintptr_t page_mask;
static VALUE proc_leaf, missed_survivors;
static uint64_t state = 0x2545F4914F6CDD1DULL;
static int64_t objects_to_go, bytes_to_go[2];
typedef struct {
    uint64_t objects, slot_bytes, malloc_bytes[2], unseen_bytes, counted_objects;
    double gc_seconds;
} Totals;
static Totals totals;

static int64_t gap(int64_t mean) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return 1 + (int64_t)(state % (uint64_t)(2 * mean - 1));
}

/* The GVL should keep others out. This also holds if it does not, or if taking a stack should call malloc. */
static bool enter(void) { return !__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE); }
static void leave(void) { __atomic_clear(&busy, __ATOMIC_RELEASE); }

/* From Ruby 3.2 slots differ in size. A page of the heap starts with a pointer to its header, and that with the size. */
static unsigned slot_bytes(VALUE object) { return page_mask ? **(unsigned short **)(object & page_mask) : BASE_SLOT_BYTES; }

static void allocated(VALUE data, rb_trace_arg_t *event) {
    VALUE object = rb_tracearg_object(event);
    unsigned bytes = slot_bytes(object);
    (void)data;
    totals.objects++;
    totals.slot_bytes += bytes;
    if ((!exact && --objects_to_go > 0) || !enter()) return;

    double weight = exact ? 1 : OBJECT_GAP;
    bool proc = RB_BUILTIN_TYPE(object) == RUBY_T_DATA && RBASIC_CLASS(object) == rb_cProc;
    Account *account = stacks_current(!exact || retaining, proc ? proc_leaf : Qnil);
    account->objects += weight;
    account->slot_bytes += weight * bytes;
    account->slot_pressure += (float)weight;
    if (retaining) survivors_add(object, account);
    objects_to_go = gap(OBJECT_GAP);
    leave();
}

static void released(VALUE data, rb_trace_arg_t *event) {
    (void)data;
    survivors_remove(rb_tracearg_object(event));
}

/* What a sample of this allocation stands for, or 0 if it is not sampled. A large one stands for itself. */
static double weight_of(size_t bytes, bool native) {
    if (exact || bytes >= BYTE_GAP) return (double)bytes;
    double weight = 0;
    for (bytes_to_go[native] -= (int64_t)bytes; bytes_to_go[native] <= 0; bytes_to_go[native] += gap(BYTE_GAP)) weight += BYTE_GAP;
    return weight;
}

/* Taking a stack without the GVL, or while objects move, would crash, so those bytes are counted apart. */
void profiler_malloc(size_t bytes, bool native) {
    if (!__atomic_load_n(&sampling, __ATOMIC_RELAXED)) return;
    if (!ruby_thread_has_gvl_p() || rb_during_gc()) {
        __atomic_fetch_add(&totals.unseen_bytes, bytes, __ATOMIC_RELAXED);
        return;
    }
    double weight = weight_of(bytes, native);
    totals.malloc_bytes[native] += bytes;
    if (weight <= 0 || !enter()) return;

    int error = errno;
    Account *account = stacks_current(!exact || retaining, Qnil);
    *(native ? &account->native_bytes : &account->malloc_bytes) += weight;
    account->malloc_pressure += native ? 0 : (float)weight;
    account->old_pressure += native ? 0 : (float)weight;
    errno = error;
    leave();
}

static uint64_t gc_stat(const char *name) { return rb_gc_stat(ID2SYM(rb_intern(name))); }

/* From Ruby 3.4, GC.stat counts an object again when compaction moves it. */
static uint64_t objects_so_far(void) {
    uint64_t moved = RUBY_API_VERSION_CODE >= 30400 ? gc_stat("total_moved_objects") : 0;
    return gc_stat("total_allocated_objects") - moved;
}

/* A bare hook costs less than a TracePoint. Its type is not the declared one, as the flag tells Ruby. */
typedef void Hook(VALUE, rb_trace_arg_t *);
static rb_event_hook_func_t as_declared(Hook *function) { return (rb_event_hook_func_t)(void (*)(void))function; }
static void hook(rb_event_flag_t event, Hook *function) { rb_add_event_hook2(as_declared(function), event, Qnil, RUBY_EVENT_HOOK_FLAG_SAFE | RUBY_EVENT_HOOK_FLAG_RAW_ARG); }

/* `page_bytes` is 0 where all slots have one size. The header's layout is Ruby's own affair, so it is tried on known objects first. */
static VALUE start(VALUE self, VALUE every, VALUE retain, VALUE over_boot, VALUE page_bytes) {
    if (sampling || !stacks_open() || (RTEST(retain) && !survivors_open())) rb_raise(rb_eRuntimeError, "the allocation profiler cannot start");
    retaining = RTEST(retain);
    exact = RTEST(every) || retaining;
    page_mask = NUM2SIZET(page_bytes) ? ~(NUM2SIZET(page_bytes) - 1) : 0;
    if (slot_bytes(rb_ary_new()) != BASE_SLOT_BYTES || slot_bytes(rb_str_buf_new(200)) < 200) page_mask = 0;
    totals = (Totals){0};
    missed_survivors = Qnil;
    objects_to_go = gap(OBJECT_GAP);
    bytes_to_go[0] = bytes_to_go[1] = gap(BYTE_GAP);
    sees_mallocs = mallocs_watch();
    collections_start(RTEST(over_boot));
    if (retaining) hook(RUBY_INTERNAL_EVENT_FREEOBJ, released);
    totals.counted_objects = objects_so_far();
    hook(RUBY_INTERNAL_EVENT_NEWOBJ, allocated);
    __atomic_store_n(&sampling, true, __ATOMIC_RELEASE);
    return self;
}

static VALUE stop(VALUE self) {
    if (!__atomic_exchange_n(&sampling, false, __ATOMIC_ACQ_REL)) return self;
    rb_remove_event_hook(as_declared(allocated));
    totals.counted_objects = objects_so_far() - totals.counted_objects;
    totals.gc_seconds = collections_stop();
    if (retaining) {
        rb_gc_enable();
        rb_gc_start();
        rb_gc_start();
        rb_gc_disable();
        missed_survivors = SIZET2NUM(survivors_charge());
        rb_remove_event_hook(as_declared(released));
        rb_gc_enable();
    }
    return self;
}

static VALUE report(VALUE self) {
    VALUE sums = rb_ary_new_from_args(5, ULL2NUM(totals.objects), ULL2NUM(totals.slot_bytes), ULL2NUM(totals.malloc_bytes[0]), ULL2NUM(totals.malloc_bytes[1]),
                                      DBL2NUM(totals.gc_seconds));
    (void)self;
    return rb_ary_new_from_args(6, stacks_report(false), sums, ULL2NUM(totals.unseen_bytes), ULL2NUM(totals.counted_objects), sees_mallocs ? Qtrue : Qfalse, missed_survivors);
}

/* Tells either profiler that the running thread begins or ends an action. */
static VALUE act(VALUE self, VALUE on) {
    if (RTEST(on) == stacks_acting()) return self;
    sampler_settle(true);
    stacks_act(RTEST(on));
    return self;
}

static void mark(void *data) {
    (void)data;
    capture_await();
    stacks_mark();
}

static void move(void *data) {
    (void)data;
    survivors_move();
}

/* Without write barriers, it is marked again at the end of every collection. */
static const rb_data_type_t TABLES = {.wrap_struct_name = "railgauge_profiler", .function = {.dmark = mark, .dcompact = move}};

RUBY_FUNC_EXPORTED void Init_railgauge_profiler(void);

void Init_railgauge_profiler(void) {
    VALUE module = rb_define_module_under(rb_define_module("RailgaugeProbe"), "Native");
    proc_leaf = ID2SYM(rb_intern("(new Proc)"));
    rb_gc_register_mark_object(rb_data_typed_object_wrap(0, &totals, &TABLES));
    rb_define_module_function(module, "start", start, 4);
    rb_define_module_function(module, "stop", stop, 0);
    rb_define_module_function(module, "report", report, 0);
    rb_define_module_function(module, "act", act, 1);
    sampler_define(module);
}
