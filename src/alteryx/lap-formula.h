/* The syntax of Alteryx's formula language. */
#pragma once

#include "base/lap-arena.h"

typedef enum
{
  LAP_SYNTAX_INTEGER,
  LAP_SYNTAX_REAL,
  LAP_SYNTAX_STRING,
  LAP_SYNTAX_BOOL,
  LAP_SYNTAX_FIELD, /* also a constant, such as [User.Rate] */
  LAP_SYNTAX_CALL,
  LAP_SYNTAX_IF, /* (condition, value)…, and the value of ELSE */
  LAP_SYNTAX_NOT,
  LAP_SYNTAX_NEGATE,

  /* The operators of one precedence stand together. */
  LAP_SYNTAX_AND,
  LAP_SYNTAX_OR,
  LAP_SYNTAX_EQUAL,
  LAP_SYNTAX_NOT_EQUAL,
  LAP_SYNTAX_LESS,
  LAP_SYNTAX_LESS_EQUAL,
  LAP_SYNTAX_GREATER,
  LAP_SYNTAX_GREATER_EQUAL,
  LAP_SYNTAX_IN, /* (value, candidate…) */
  LAP_SYNTAX_NOT_IN,
  LAP_SYNTAX_ADD,
  LAP_SYNTAX_SUBTRACT,
  LAP_SYNTAX_MULTIPLY,
  LAP_SYNTAX_DIVIDE,
} LapSyntaxKind;

typedef struct LapSyntax LapSyntax;

struct LapSyntax
{
  LapSyntaxKind kind;
  gsize offset; /* in bytes, of the operator or else of the first token */
  guint depth;
  gboolean is_bracketed;
  LAP_VECTOR (const LapSyntax *) operands;
  union
  {
    gint64 integer;
    double real;
    gboolean boolean;
    struct
    {
      const char *text; /* a string, or the name of a field or a function */
      int row;          /* -1 in [Row-1:name] */
    };
  };
};

/* The tree is at most LAP_MAX_FORMULA_DEPTH deep. */
const LapSyntax *lap_formula_parse (LapArena *arena, const char *formula, GError **error);

/* Adds to @error's message the line of @formula that holds @offset, and a caret under it. */
void lap_formula_point_at (const char *formula, gsize offset, GError **error);
