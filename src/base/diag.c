#include "base/diag.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_TEXT = 2048, LONGEST_LINE = 1024 };

static void locate(struct diag_message *message, const struct source *source, const char *at)
{
    const char *end = source->text.data + source->text.size;
    const char *line_start = source->text.data;
    message->line = 1;
    for (const char *newline; (newline = memchr(line_start, '\n', (size_t)(at - line_start)));) {
        line_start = newline + 1;
        message->line++;
    }
    message->column = (uint32_t)(at - line_start) + 1;

    const char *line_end = line_start;
    while (line_end < end && line_end - line_start < LONGEST_LINE && *line_end != '\n' &&
           *line_end != '\r')
        line_end++;
    message->line_text = strndup(line_start, (size_t)(line_end - line_start));
}

/* For a character that a terminal may not show. */
static const char *unseen_cause(unsigned char first_byte)
{
    return first_byte > 127       ? "; a non-ASCII character, such as a no-break space, stands here"
           : first_byte == '\033' ? "; a terminal's colour code stands here"
                                  : "";
}

static void add_message(struct diag *diag, enum diag_severity severity, const struct source *source,
                        const char *at, const char *format, va_list arguments)
{
    char text[LONGEST_TEXT];
    int used = 0;
    if (!at && diag->function.size)
        used = snprintf(text, sizeof text,
                        "in function '%.*s': ", (int)MIN(diag->function.size, sizeof text / 2),
                        diag->function.data);
    vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    if (source && at && at < source->text.data + source->text.size)
        strncat(text, unseen_cause((unsigned char)*at), sizeof text - strlen(text) - 1);

    struct diag_message *messages = realloc(diag->messages, (diag->count + 1) * sizeof *messages);
    if (!messages)
        diag_fail_out_of_memory(diag);
    diag->messages = messages;
    struct diag_message *message = &messages[diag->count];
    *message = (struct diag_message){.severity = severity, .text = strdup(text)};
    if (!message->text)
        diag_fail_out_of_memory(diag);
    diag->count++;
    if (source)
        message->file = strdup(source->name);
    if (source && at)
        locate(message, source, at);
}

void diag_report(struct diag *diag, enum diag_severity severity, const struct source *source,
                 const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(diag, severity, source, at, format, arguments);
    va_end(arguments);
}

void diag_fail_at(struct diag *diag, const struct source *source, const char *at,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(diag, DIAG_ERROR, source, at, format, arguments);
    va_end(arguments);
    longjmp(diag->on_failure, 1);
}

void diag_fail_out_of_memory(struct diag *diag)
{
    diag->out_of_memory = true;
    longjmp(diag->on_failure, 1);
}

void diag_release(struct diag *diag)
{
    for (uint32_t i = 0; i < diag->count; i++) {
        free(diag->messages[i].file);
        free(diag->messages[i].line_text);
        free(diag->messages[i].text);
    }
    free(diag->messages);
    diag->messages = NULL;
    diag->count = 0;
}
