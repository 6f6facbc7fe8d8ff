/* The allocation profiler. It runs inside the VM's hooks and inside malloc, where nothing may allocate or raise,
 * so all its tables are made up front, at a fixed size. docs/profiling.md describes the method. */
#ifndef RAILGAUGE_PROFILER_H
#define RAILGAUGE_PROFILER_H

#include <ruby.h>
#include <ruby/debug.h>
#include <stdbool.h>
#include <stdint.h>

/* What one stack has been charged. The pressures are what it has added towards the next collection. */
typedef struct {
    uint32_t node;
    float slot_pressure, malloc_pressure, old_pressure;
    /* Its part of the collection that is under way. */
    float gc_share;
    double objects, slot_bytes, malloc_bytes, native_bytes, gc_seconds, kept_objects, kept_bytes;
} Account;

/* stacks.c */
bool stacks_open(void);
/* The account of the running thread's stack. A `leaf` other than Qnil is put on top of it. */
Account *stacks_current(bool all_lines, VALUE leaf);
Account *stacks_accounts(uint32_t *count);
void stacks_mark(void);
VALUE stacks_report(void);

/* mallocs.c */
bool mallocs_watch(void);
void profiler_malloc(size_t bytes, bool native);

/* collections.c */
void collections_start(bool over_boot);
double collections_stop(void);

/* survivors.c */
bool survivors_open(void);
void survivors_add(VALUE object, Account *account);
void survivors_remove(VALUE object);
void survivors_move(void);
size_t survivors_charge(void);

#endif
