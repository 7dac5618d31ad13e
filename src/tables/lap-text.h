/* A text file as a moving window of UTF-8. Private to this folder. */
#pragma once

#include "tables/lap-decoder.h"

typedef struct
{
  const char *at;   /* the first byte not yet consumed */
  const char *end;  /* a line feed stands here, so that scanning needs no other test */
  gboolean is_last; /* the file ends at @end */
  guint64 line;     /* of @at, from 1; whoever moves @at counts */
  gboolean is_wide; /* the code page has more than Latin-1 */

  LapDecoder *decoder;
  GInputStream *stream;
  const char *encoding;
  GString *buffer;
  GString *raw; /* between reads: the start of a character that was cut in two */
} LapText;

/* Opens the file in the source's code page, at the source's first line. */
gboolean lap_text_open (LapText *text, LapDecoder *decoder, GError **error);

/* Drops what is consumed and reads on, which moves the rest. */
gboolean lap_text_fill (LapText *text, GError **error);

/* Consumes the line end at @c and returns what follows, or NULL if that takes more of the file. */
static inline const char *
lap_text_pass_line_end (const LapText *text, const char *c)
{
  if (c + (*c == '\r') >= text->end)
    return text->is_last ? text->end : NULL;
  return c + 1 + (c[0] == '\r' && c[1] == '\n');
}

/* Consumes a line, if the window holds all of one. */
gboolean lap_text_take_line (LapText *text, LapSpan *line);

gboolean lap_is_ascii (const char *data, gsize length);

/* @out has room for twice @length. Returns the length written. */
gsize lap_latin1_to_utf8 (const char *data, gsize length, char *out);

/* @out has room for three bytes for each two. Half of a surrogate pair, as cutting a string leaves
 * it, becomes U+FFFD, where GLib would fail. */
gsize lap_utf16_to_utf8 (LapSpan text, gboolean ends_at_nul, char *out);
