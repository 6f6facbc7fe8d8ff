/* Times each stretch in which the GC has the program stopped. A collection that marks or sweeps in steps has many. */
#include <ruby.h>
#include <ruby/debug.h>
#include <stdint.h>
#include <time.h>

typedef struct {
    uint64_t count;
    double seconds, longest;
} Pauses;

static Pauses minor_pauses, major_pauses;
static uint64_t collections;
static double entered_at;
/* Ruby also enters the GC only to find that it has nothing to do, which is no pause. */
static int collecting;
static VALUE hook, major_by, state, at_rest;

/* A pause is one thread's work, and this clock stands still while the system runs something else. */
static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void begin_pause(void) {
    collecting = rb_gc_latest_gc_info(state) != at_rest;
    entered_at = thread_seconds();
}

static void begin_collection(void) {
    collecting = 1;
    collections++;
}

static void end_pause(void) {
    double seconds = thread_seconds() - entered_at;
    Pauses *pauses = NIL_P(rb_gc_latest_gc_info(major_by)) ? &minor_pauses : &major_pauses;
    pauses->count++;
    pauses->seconds += seconds;
    if (seconds > pauses->longest) pauses->longest = seconds;
}

static void on_event(VALUE point, void *unused) {
    (void)unused;
    rb_event_flag_t event = rb_tracearg_event_flag(rb_tracearg_from_tracepoint(point));
    if (event == RUBY_INTERNAL_EVENT_GC_ENTER) begin_pause();
    if (event == RUBY_INTERNAL_EVENT_GC_START) begin_collection();
    if (event == RUBY_INTERNAL_EVENT_GC_EXIT && collecting) end_pause();
}

static VALUE start(VALUE self) {
    minor_pauses = major_pauses = (Pauses){0};
    collections = 0;
    rb_tracepoint_enable(hook);
    return self;
}

static VALUE figures_of(Pauses pauses) {
    return rb_ary_new_from_args(3, ULL2NUM(pauses.count), DBL2NUM(pauses.seconds), DBL2NUM(pauses.longest));
}

/* Gives the collections that it saw begin, and the count, the seconds and the longest of each kind of pause. */
static VALUE stop(VALUE self) {
    (void)self;
    rb_tracepoint_disable(hook);
    return rb_ary_new_from_args(3, ULL2NUM(collections), figures_of(minor_pauses), figures_of(major_pauses));
}

RUBY_FUNC_EXPORTED void Init_railgauge_pauses(void) {
    major_by = ID2SYM(rb_intern("major_by"));
    state = ID2SYM(rb_intern("state"));
    at_rest = ID2SYM(rb_intern("none"));
    /* The first call makes symbols, which a hook must not. */
    rb_gc_latest_gc_info(major_by);
    rb_event_flag_t events = RUBY_INTERNAL_EVENT_GC_ENTER | RUBY_INTERNAL_EVENT_GC_START | RUBY_INTERNAL_EVENT_GC_EXIT;
    hook = rb_tracepoint_new(0, events, on_event, NULL);
    rb_gc_register_mark_object(hook);

    VALUE module = rb_define_module("RailgaugePauses");
    rb_define_singleton_method(module, "start", start, 0);
    rb_define_singleton_method(module, "stop", stop, 0);
}
