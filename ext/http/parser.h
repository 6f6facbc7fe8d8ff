/* What parser.c and head.c share. */
#ifndef RAILGAUGE_PARSER_H
#define RAILGAUGE_PARSER_H

#include "http.h"

/* What comes next. Those before BODY are read line by line. */
typedef enum { STATUS_LINE, HEADERS, CHUNK_SIZE, CHUNK_END, TRAILERS, BODY, CHUNK, UNTIL_CLOSE, NOTHING } Part;

/* What one head says. An interim response, such as 103 Early Hints, has a head of its own before the real one. */
typedef struct {
    int status;
    uint64_t length;
    bool has_fields, has_length, has_transfer_coding, chunked, encoded, persists, closes;
} Head;

typedef struct {
    Part part;
    Head head;
    long received_bytes, lines_size, line_start;
    uint64_t bytes_to_go;
    bool answers_head_request, had_head, complete, keep_alive;
    VALUE head_text, body;
} Response;

struct Parser {
    VALUE self;
    Response response;
    /* The head so far, or the line of the body's framing that is under way. */
    char *lines;
    long lines_capacity;
};

NORETURN(void malformed(Parser *parser, const char *reason));

static inline void require(Parser *parser, bool holds, const char *reason) {
    if (!holds) malformed(parser, reason);
}

static inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static inline bool is_value_byte(char byte) { return ((unsigned char)byte >= ' ' && byte != 0x7f) || byte == '\t'; }

static inline const char *skip_value(Span span) {
    while (span.from < span.to && is_value_byte(*span.from)) span.from++;
    return span.from;
}

/* A line ends in LF, so a look at any byte up to the first that is wrong stays within it. */
static inline bool at_crlf(const char *next) { return next[0] == '\r' && next[1] == '\n'; }

void check_protocol(Parser *parser, Span line);
void take_status_line(Parser *parser, Span line);
void take_field_line(Parser *parser, Head *head, Span line);

#endif
