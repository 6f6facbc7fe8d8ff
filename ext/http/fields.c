/* Writes and reads header fields, without the strings that Ruby would make on the way. */
#include "http.h"

static char *copy(char *to, Span span) {
    /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): the caller has made room, and glibc has no memcpy_s. */
    memcpy(to, span.from, (size_t)span_size(span));
    return to + span_size(span);
}

static char *put(char *to, char first, char second) {
    to[0] = first;
    to[1] = second;
    return to + 2;
}

/* Where to write a string's new bytes. Its memory is used again, since fresh memory is in no cache of the CPU's. */
static char *emptied(VALUE text, long size) {
    rb_str_modify(text);
    rb_str_resize(text, size);
    return RSTRING_PTR(text);
}

/* compose(text, opening, name, value, ..., closing): fills the text, without the fields whose value is nil. */
static VALUE compose(int count, VALUE *parts, VALUE module) {
    (void)module;
    if (count < 3 || count % 2 == 0) rb_raise(rb_eArgError, "expected a text, an opening, pairs and a closing");

    VALUE text = *parts++;
    Check_Type(text, T_STRING);
    count--;
    int last = count - 1;
    long size = 0;
    for (int at = 0; at < count; at++) {
        bool is_value = at > 0 && at % 2 == 0;
        if (is_value && NIL_P(parts[at])) {
            size -= RSTRING_LEN(parts[at - 1]);
            continue;
        }
        Check_Type(parts[at], T_STRING);
        size += RSTRING_LEN(parts[at]) + (is_value ? 4 : 0);
    }

    char *next = copy(emptied(text, size), span_of(parts[0]));
    for (int at = 1; at < last; at += 2) {
        if (NIL_P(parts[at + 1])) continue;

        next = put(copy(next, span_of(parts[at])), ':', ' ');
        next = put(copy(next, span_of(parts[at + 1])), '\r', '\n');
    }
    copy(next, span_of(parts[last]));
    return text;
}

/* Finds the next field of that name below the first line of `rest`, and moves `rest` on to the end of its line. */
static bool next_value(Span *rest, Span name, Span *value) {
    long size = span_size(name);
    for (const char *end = span_find(*rest, '\n'); end < rest->to;) {
        const char *line = end + 1;
        rest->from = end = span_find((Span){line, rest->to}, '\n');
        if (end - line <= size || line[size] != ':') continue;
        if (!span_spells((Span){line, line + size}, name.from, size)) continue;

        *value = span_trimmed((Span){line + size + 1, end});
        return true;
    }
    return false;
}

/* header(head, lower_name): its value with all repeats, or nil. A cookie may hold commas, so each gets a line. */
static VALUE header(VALUE module, VALUE head, VALUE lower_name) {
    (void)module;
    Check_Type(head, T_STRING);
    Check_Type(lower_name, T_STRING);
    Span rest = span_of(head), name = span_of(lower_name), value;
    if (!next_value(&rest, name, &value)) return Qnil;

    VALUE joined = rb_str_new(value.from, span_size(value));
    while (next_value(&rest, name, &value)) {
        rb_str_cat_cstr(joined, SPELLS(name, "set-cookie") ? "\n" : ", ");
        rb_str_cat(joined, value.from, span_size(value));
    }
    RB_GC_GUARD(head);
    RB_GC_GUARD(lower_name);
    return joined;
}

static bool same(Span one, Span other) {
    return span_size(one) == span_size(other) && memcmp(one.from, other.from, (size_t)span_size(one)) == 0;
}

static Span name_in(Span pair) { return (Span){pair.from, span_find(pair, '=')}; }

/* renew_cookie(head, pair, attributes): whether the head sets no cookie, or only a new value for this `name=value` with
 * the attributes that it had. The pair is then changed in place. */
static VALUE renew_cookie(VALUE module, VALUE head, VALUE pair, VALUE attributes) {
    (void)module;
    Check_Type(head, T_STRING);
    Check_Type(pair, T_STRING);
    Check_Type(attributes, T_STRING);
    static const char SET_COOKIE[] = "set-cookie";
    Span rest = span_of(head), field = {SET_COOKIE, SET_COOKIE + sizeof SET_COOKIE - 1}, line, other_line;
    if (!next_value(&rest, field, &line)) return Qtrue;
    if (next_value(&rest, field, &other_line)) return Qfalse;

    Span renewed = {line.from, span_find(line, ';')};
    if (!same((Span){renewed.to, line.to}, span_of(attributes))) return Qfalse;
    if (span_find(renewed, '=') == renewed.to || !same(name_in(renewed), name_in(span_of(pair)))) return Qfalse;

    copy(emptied(pair, span_size(renewed)), renewed);
    RB_GC_GUARD(head);
    return Qtrue;
}

void define_fields(VALUE module) {
    rb_define_singleton_method(module, "compose", compose, -1);
    rb_define_singleton_method(module, "header", header, 2);
    rb_define_singleton_method(module, "renew_cookie", renew_cookie, 3);
}
