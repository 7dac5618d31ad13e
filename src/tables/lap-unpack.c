#include "tables/lap-unpack.h"

#include <string.h>

typedef struct
{
  const guint8 *in, *in_end;
  guint8 *start, *out, *out_end;
} Unpacker;

static inline gboolean
take_number (Unpacker *u, gsize size, gsize *value)
{
  if ((gsize) (u->in_end - u->in) < size)
    return FALSE;
  *value = lap_load (u->in, 4) & ((G_GUINT64_CONSTANT (1) << 8 * size) - 1);
  u->in += size;
  return TRUE;
}

static inline gboolean
copy_literal (Unpacker *u, gsize length)
{
  if (length > (gsize) (u->in_end - u->in) || length > (gsize) (u->out_end - u->out))
    return FALSE;
  if (length <= LAP_UNPACK_SLACK)
    memcpy (u->out, u->in, LAP_UNPACK_SLACK);
  else
    memcpy (u->out, u->in, length);
  u->in += length;
  u->out += length;
  return TRUE;
}

/* The copy may overlap what it writes, which repeats it. */
static inline gboolean
copy_earlier (Unpacker *u, gsize distance, gsize length)
{
  guint8 *out = u->out;

  if (distance == 0 || distance > (gsize) (out - u->start) || length > (gsize) (u->out_end - out))
    return FALSE;
  if (distance >= 16)
    for (gsize i = 0; i < length; i += 16)
      memcpy (out + i, out + i - distance, 16);
  else
    for (gsize i = 0; i < length; i++)
      out[i] = *(out + i - distance);
  u->out += length;
  return TRUE;
}

static inline gboolean
step_lzf (Unpacker *u)
{
  gsize control = *u->in++, extra = 0, low;

  if (control < 32)
    return copy_literal (u, control + 1);
  return (control >> 5 != 7 || take_number (u, 1, &extra)) && take_number (u, 1, &low)
         && copy_earlier (u, ((control & 31) << 8) + low + 1, (control >> 5) + extra + 2);
}

gboolean
lap_unpack_lzf (const guint8 *in, gsize n_in, guint8 *out, gsize *length)
{
  Unpacker u = { in, in + n_in, out, out, out + *length };

  while (u.in < u.in_end)
    if (!step_lzf (&u))
      return FALSE;
  *length = u.out - out;
  return TRUE;
}

gsize
lap_snappy_length (const guint8 *in, gsize n_in, gsize *length)
{
  *length = 0;
  for (gsize i = 0; i < MIN (n_in, 5); i++)
    {
      *length |= (gsize) (in[i] & 0x7f) << 7 * i;
      if (in[i] < 0x80)
        return i + 1;
    }
  return 0;
}

static inline gboolean
step_snappy (Unpacker *u)
{
  gsize tag = *u->in++, size = tag >> 2, distance;

  switch (tag & 3)
    {
    case 0: return (size < 60 || take_number (u, size - 59, &size)) && copy_literal (u, size + 1);
    case 1:
      return take_number (u, 1, &distance)
             && copy_earlier (u, (tag >> 5 << 8) + distance, (size & 7) + 4);
    default:
      return take_number (u, tag & 1 ? 4 : 2, &distance) && copy_earlier (u, distance, size + 1);
    }
}

gboolean
lap_unpack_snappy (const guint8 *in, gsize n_in, guint8 *out, gsize length)
{
  Unpacker u = { in, in + n_in, out, out, out + length };

  while (u.in < u.in_end)
    if (!step_snappy (&u))
      return FALSE;
  return u.out == u.out_end;
}
