/* The two compressions of yxdb files. Both return FALSE for damaged input. */
#pragma once

#include <glib.h>

/* Copies are made in whole words, so both buffers need this much room after their end. */
#define LAP_UNPACK_SLACK 32

/* @length is the room in @out, and becomes the length written. */
gboolean lap_unpack_lzf (const guint8 *in, gsize n_in, guint8 *out, gsize *length);

/* Reads the length that leads raw Snappy, and returns the bytes that it takes, or 0. */
gsize lap_snappy_length (const guint8 *in, gsize n_in, gsize *length);

/* @in is what follows that length. */
gboolean lap_unpack_snappy (const guint8 *in, gsize n_in, guint8 *out, gsize length);

/* A little-endian number of @size bytes. */
static inline guint64
lap_load (const guint8 *bytes, gsize size)
{
  guint64 value = 0;

  __builtin_memcpy (&value, bytes, size);
  return GUINT64_FROM_LE (value);
}
