#include "base/lap-type.h"

#define MAX_DECIMAL_DIGITS 38u

static const struct
{
  const char *name;
  guint size;
  guint text_size; /* 0 where it is the size */
} types[] = {
  [LAP_TYPE_BOOL] = { "Bool", 1, 5 },
  [LAP_TYPE_BYTE] = { "Byte", 1, 3 },
  [LAP_TYPE_INT16] = { "Int16", 2, 6 },
  [LAP_TYPE_INT32] = { "Int32", 4, 11 },
  [LAP_TYPE_INT64] = { "Int64", 8, 20 },
  [LAP_TYPE_FIXED_DECIMAL] = { "FixedDecimal", 19 },
  [LAP_TYPE_FLOAT] = { "Float", 4, 24 },
  [LAP_TYPE_DOUBLE] = { "Double", 8, 24 },
  [LAP_TYPE_STRING] = { "String", LAP_SIZE_UNLIMITED },
  [LAP_TYPE_V_STRING] = { "V_String", LAP_SIZE_UNLIMITED },
  [LAP_TYPE_WSTRING] = { "WString", LAP_SIZE_UNLIMITED },
  [LAP_TYPE_V_WSTRING] = { "V_WString", LAP_SIZE_UNLIMITED },
  [LAP_TYPE_DATE] = { "Date", 10 },
  [LAP_TYPE_TIME] = { "Time", 8 },
  [LAP_TYPE_DATETIME] = { "DateTime", 19 },
  [LAP_TYPE_BLOB] = { "Blob", LAP_SIZE_UNLIMITED },
  [LAP_TYPE_SPATIAL] = { "SpatialObj", LAP_SIZE_UNLIMITED },
};

LapType
lap_type (LapTypeKind kind)
{
  return (LapType){ kind, types[kind].size, kind == LAP_TYPE_FIXED_DECIMAL ? 6 : 0 };
}

const char *
lap_type_name (LapTypeKind kind)
{
  return types[kind].name;
}

static guint
parse_size (const char *text)
{
  return MIN (g_ascii_strtoull (text, NULL, 10), LAP_SIZE_UNLIMITED);
}

gboolean
lap_type_parse (const char *name, const char *size, const char *scale, LapType *type)
{
  guint kind = 0;

  if (name == NULL)
    return FALSE;
  while (kind < G_N_ELEMENTS (types) && g_ascii_strcasecmp (name, types[kind].name) != 0)
    kind++;
  if (kind == G_N_ELEMENTS (types))
    return FALSE;

  *type = lap_type (kind);
  if (size == NULL || parse_size (size) == 0)
    return TRUE;

  if (lap_type_is_string (*type))
    type->size = parse_size (size);
  else if (kind == LAP_TYPE_FIXED_DECIMAL)
    {
      const char *point = strchr (size, '.');

      type->size = parse_size (size);
      type->scale = point ? parse_size (point + 1) : scale ? parse_size (scale) : 0;
    }
  return TRUE;
}

void
lap_type_decimal (LapType type, guint *precision, guint *scale)
{
  /* The size counts the point too. */
  guint whole = MAX (1, (gint64) type.size - type.scale - (type.scale > 0));

  /* Where both do not fit, each side keeps half of the digits at least. */
  *scale = MIN (type.scale, MAX_DECIMAL_DIGITS - MIN (whole, MAX_DECIMAL_DIGITS / 2));
  *precision = MIN (whole + *scale, MAX_DECIMAL_DIGITS);
}

guint
lap_type_text_size (LapType type)
{
  return types[type.kind].text_size ? types[type.kind].text_size : type.size;
}

static LapType
common_number (LapType low, LapType high)
{
  if (high.kind == LAP_TYPE_FIXED_DECIMAL)
    {
      guint scale = MAX (low.scale, high.scale);
      guint whole = MAX (lap_type_text_size (low) - low.scale + (low.scale == 0 && scale > 0),
                         high.size - high.scale + (high.scale == 0 && scale > 0));

      return (LapType){ LAP_TYPE_FIXED_DECIMAL, whole + scale, scale };
    }
  if (high.kind == LAP_TYPE_FLOAT && low.kind > LAP_TYPE_INT16 && low.kind != LAP_TYPE_FLOAT)
    return lap_type (LAP_TYPE_DOUBLE);
  return high;
}

LapType
lap_type_common (LapType a, LapType b)
{
  LapType low = a.kind <= b.kind ? a : b;
  LapType high = a.kind <= b.kind ? b : a;
  guint size = MAX (lap_type_text_size (a), lap_type_text_size (b));

  if (lap_type_equal (a, b))
    return a;
  if (high.kind <= LAP_TYPE_DOUBLE)
    return common_number (low, high);
  if (low.kind == LAP_TYPE_DATE && high.kind == LAP_TYPE_DATETIME)
    return high;
  if (lap_type_is_binary (high))
    return lap_type (LAP_TYPE_BLOB);
  if (a.kind == b.kind)
    return (LapType){ a.kind, size };
  if (lap_type_is_wide (a) || lap_type_is_wide (b))
    return (LapType){ LAP_TYPE_V_WSTRING, size };
  return (LapType){ LAP_TYPE_V_STRING, size };
}
