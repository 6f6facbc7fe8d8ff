/* Checks the status line and the fields of a response, and notes what they say of its body. */
#include "parser.h"

static bool is_name_byte(char byte) {
    if ((lower(byte) >= 'a' && lower(byte) <= 'z') || byte == '-' || is_digit(byte)) return true;
    return byte != '\0' && strchr("!#$%&'*+.^_`|~ ", byte);
}

/* Also for a line that is not whole yet, since another protocol may never send a line break. */
void check_protocol(Parser *parser, Span line) {
    size_t size = span_size(line) < 5 ? (size_t)span_size(line) : 5;
    require(parser, memcmp(line.from, "HTTP/", size) == 0, "Expected HTTP/");
}

void take_status_line(Parser *parser, Span line) {
    check_protocol(parser, line);
    const char *version = line.from + 5;
    require(parser, is_digit(version[0]), "Invalid major version");
    require(parser, version[1] == '.', "Expected dot");
    require(parser, is_digit(version[2]), "Invalid minor version");
    int tenths = (version[0] - '0') * 10 + version[2] - '0';
    require(parser, tenths == 11 || tenths == 10 || tenths == 9 || tenths == 20, "Invalid HTTP version");
    require(parser, version[3] == ' ', "Expected space after version");

    int status = 0;
    const char *next = version + 4;
    for (; is_digit(*next); next++) {
        status = status * 10 + *next - '0';
        require(parser, status < 1000, "Response overflow");
    }
    require(parser, status >= 100 && (*next == ' ' || *next == '\n' || at_crlf(next)), "Invalid response status");
    parser->response.head = (Head){.status = status, .persists = tenths == 11};
    parser->response.part = HEADERS;
}

static void take_length(Parser *parser, Head *head, Span value) {
    require(parser, span_size(value) > 0, "Empty Content-Length");
    require(parser, !head->has_length, "Duplicate Content-Length");
    head->has_length = true;
    for (const char *digit = value.from; digit < value.to; digit++) {
        require(parser, is_digit(*digit), "Invalid character in Content-Length");
        require(parser, head->length < UINT64_MAX / 10, "Content-Length overflow");
        head->length = head->length * 10 + (uint64_t)(*digit - '0');
    }
}

/* Takes the first item off a list with commas. */
static Span shift_item(Span *list) {
    Span item = {list->from, span_find(*list, ',')};
    list->from = item.to < list->to ? item.to + 1 : list->to;
    return span_trimmed(item);
}

static void take_field(Parser *parser, Head *head, Span name, Span value) {
    if (SPELLS(name, "content-length")) {
        take_length(parser, head, value);
    } else if (SPELLS(name, "content-encoding")) {
        head->encoded = true;
    } else if (SPELLS(name, "transfer-encoding")) {
        while (span_size(value) > 0) {
            head->has_transfer_coding = true;
            head->chunked = SPELLS(shift_item(&value), "chunked");
        }
    } else if (SPELLS(name, "connection") || SPELLS(name, "proxy-connection")) {
        while (span_size(value) > 0) {
            Span option = shift_item(&value);
            head->closes |= SPELLS(option, "close");
            head->persists |= SPELLS(option, "keep-alive");
        }
    }
    bool framed_twice = head->has_length && head->has_transfer_coding;
    require(parser, !framed_twice, "Content-Length can't be present with Transfer-Encoding");
}

static Span checked_value(Parser *parser, Span rest_of_line) {
    const char *end = skip_value(rest_of_line);
    require(parser, *end == '\r', "Invalid header value char");
    require(parser, at_crlf(end), "Missing expected LF after header value");
    return span_trimmed((Span){rest_of_line.from, end});
}

/* A line that starts with a space goes on with the value above it. */
void take_field_line(Parser *parser, Head *head, Span line) {
    if (*line.from == ' ' || *line.from == '\t') {
        require(parser, head->has_fields, "Unexpected space after start line");
        checked_value(parser, line);
        return;
    }

    Span name = {line.from, line.from};
    while (is_name_byte(*name.to)) name.to++;
    require(parser, *name.to == ':', "Invalid header token");
    Span bare = span_trimmed(name);
    bool frames = SPELLS(bare, "content-length") || SPELLS(bare, "transfer-encoding") || SPELLS(bare, "connection");
    require(parser, bare.to == name.to || !frames, "Invalid header field char");
    head->has_fields = true;
    take_field(parser, head, name, checked_value(parser, (Span){name.to + 1, line.to}));
}
