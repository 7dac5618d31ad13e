/* Alteryx's field types, and small tables of text that carry them. */
#pragma once

#include "base/lap-arena.h"

typedef enum
{
  LAP_TYPE_BOOL,
  LAP_TYPE_BYTE,
  LAP_TYPE_INT16,
  LAP_TYPE_INT32,
  LAP_TYPE_INT64,
  LAP_TYPE_FIXED_DECIMAL,
  LAP_TYPE_FLOAT,
  LAP_TYPE_DOUBLE,
  LAP_TYPE_STRING,
  LAP_TYPE_V_STRING,
  LAP_TYPE_WSTRING,
  LAP_TYPE_V_WSTRING,
  LAP_TYPE_DATE,
  LAP_TYPE_TIME,
  LAP_TYPE_DATETIME,
  LAP_TYPE_BLOB,
  LAP_TYPE_SPATIAL,
} LapTypeKind;

/* A string of this size or more holds any text. */
#define LAP_SIZE_UNLIMITED 1073741823u

typedef struct
{
  LapTypeKind kind;
  guint size;  /* characters of a string or a FixedDecimal, else bytes */
  guint scale; /* FixedDecimal only */
} LapType;

typedef struct
{
  const char *name;
  LapType type;
  const char *source; /* Alteryx's note on where a cached field came from, or NULL */
} LapField;

typedef LAP_VECTOR (LapField) LapFields;

/* Rows as text, spelt as "lapidary-cli preview" prints them: ISO dates, True and False, blobs in
 * hex. A null cell is NULL. */
typedef struct
{
  LapFields fields;
  guint n_rows;
  LapStrings cells; /* row after row */
} LapRows;

#define lap_rows_cell(rows, row, field) \
  ((rows)->cells.at[(gsize) (row) * (rows)->fields.len + (field)])

/* @kind with its usual size, which is unlimited for a string. */
LapType lap_type (LapTypeKind kind);

/* Reads a type as Alteryx's XML gives it. @size may hold the scale ("19.2"); both may be NULL. */
gboolean lap_type_parse (const char *name, const char *size, const char *scale, LapType *type);

/* Alteryx's name for @kind, such as "V_WString". */
const char *lap_type_name (LapTypeKind kind);

/* The digits of the SQL decimal that holds a FixedDecimal: at most 38, the scale among them. */
void lap_type_decimal (LapType type, guint *precision, guint *scale);

/* The most characters that a value of @type takes as text. */
guint lap_type_text_size (LapType type);

/* The type that holds values of both, as in a Union. */
LapType lap_type_common (LapType a, LapType b);

static inline gboolean
lap_type_equal (LapType a, LapType b)
{
  return a.kind == b.kind && a.size == b.size && a.scale == b.scale;
}

static inline gboolean
lap_type_is_integer (LapType type)
{
  return type.kind >= LAP_TYPE_BYTE && type.kind <= LAP_TYPE_INT64;
}

static inline gboolean
lap_type_is_number (LapType type)
{
  return type.kind >= LAP_TYPE_BYTE && type.kind <= LAP_TYPE_DOUBLE;
}

static inline gboolean
lap_type_is_string (LapType type)
{
  return type.kind >= LAP_TYPE_STRING && type.kind <= LAP_TYPE_V_WSTRING;
}

static inline gboolean
lap_type_is_wide (LapType type)
{
  return type.kind == LAP_TYPE_WSTRING || type.kind == LAP_TYPE_V_WSTRING;
}

static inline gboolean
lap_type_is_temporal (LapType type)
{
  return type.kind >= LAP_TYPE_DATE && type.kind <= LAP_TYPE_DATETIME;
}

static inline gboolean
lap_type_is_binary (LapType type)
{
  return type.kind >= LAP_TYPE_BLOB;
}
