/* What the client does for every request, in C because it takes its CPU from the server under load.
 * sig/railgauge_http.rbs has the Ruby side of it. */
#ifndef RAILGAUGE_HTTP_H
#define RAILGAUGE_HTTP_H

#include <ruby.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Bytes that belong to someone else. */
typedef struct {
    const char *from, *to;
} Span;

static inline Span span_of(VALUE string) { return (Span){RSTRING_PTR(string), RSTRING_END(string)}; }
static inline long span_size(Span span) { return span.to - span.from; }
static inline bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; }
static inline int lower(char byte) { return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte; }

/* Where the byte is first found, or else the span's end. */
static inline const char *span_find(Span span, char byte) {
    const char *found = memchr(span.from, byte, (size_t)span_size(span));
    return found ? found : span.to;
}

static inline Span span_trimmed(Span span) {
    while (span.from < span.to && is_blank(span.from[0])) span.from++;
    while (span.from < span.to && is_blank(span.to[-1])) span.to--;
    return span;
}

/* Whether it spells the word, which is in lower case, in any case. */
static inline bool span_spells(Span span, const char *word, long size) {
    if (span_size(span) != size) return false;

    for (long at = 0; at < size; at++) {
        if (lower(span.from[at]) != word[at]) return false;
    }
    return true;
}
#define SPELLS(span, literal) span_spells(span, literal, sizeof(literal) - 1)

typedef struct Parser Parser;
Parser *parser_of(VALUE object);
void parser_start(Parser *parser, bool answers_head_request);
void parser_feed(Parser *parser, Span piece);
void parser_finish(Parser *parser);
bool parser_complete(const Parser *parser);

void define_fields(VALUE module);
void define_parser(VALUE module);
void define_sockets(VALUE module);

#endif
