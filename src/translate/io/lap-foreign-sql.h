/* SQL that a workflow holds, in the dialect of some database. It is split into tokens, never
 * parsed: enough to find its tables and fields, and to spell its names and texts for any target. */
#pragma once

#include "gems/lap-expr.h"

typedef enum
{
  LAP_TOKEN_END,
  LAP_TOKEN_WORD,
  LAP_TOKEN_NAME, /* in "", [] or `` */
  LAP_TOKEN_TEXT,
  LAP_TOKEN_NUMBER,
  LAP_TOKEN_SIGN,
} LapTokenKind;

typedef struct
{
  LapTokenKind kind;
  const char *text;  /* without quotes */
  const char *space; /* that leads it: "", " " or a line break */
} LapToken;

/* The tokens of one statement or expression, without comments, and ended by LAP_TOKEN_END. Refuses
 * SQL that could reach out of the place where it is put, and SQL that holds a secret. */
const LapToken *lap_foreign_split (LapArena *arena, const char *sql, GError **error);

/* Whether @token is one of @words, which stand between spaces: " FROM JOIN ". */
gboolean lap_token_is (const LapToken *token, const char *words);

static inline gboolean
lap_token_is_name (const LapToken *token)
{
  return token->kind == LAP_TOKEN_WORD || token->kind == LAP_TOKEN_NAME;
}

/* Reads a name with dots at @token, and returns what follows. */
const LapToken *lap_foreign_read_name (LapArena *arena, const LapToken *token, LapStrings *parts);

/* The parts of a table's name as a tool gives it, with or without quotes. */
LapStrings lap_foreign_table_name (LapArena *arena, const char *text);
const char *lap_foreign_dotted (LapArena *arena, LapStrings parts);

/* Adds to the parts of a lap_expr_verbatim(). @part stands for @token, or is NULL for itself. */
void lap_foreign_append (LapArena *arena, LapExprs *parts, const LapToken *token,
                         const LapExpr *part);
