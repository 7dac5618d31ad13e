/* Functions that turn one kind of value into another, or spell it in another way. */
#include "translate/functions/lap-function.h"

#define DAY_ZERO "1899-12-30"
#define FIRST_DAY_NUMBER "-182620" /* 1400-01-01 */
#define LAST_DAY_NUMBER "2958465"  /* 9999-12-31 */
#define DIGITS "'0123456789ABCDEF'"
#define MAX_DECIMALS 100

/* ToNumber (value, ignore errors, keep nulls, decimal separator) */
static const LapExpr *
build_to_number (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr *value = call->args.at[0];

  if (!lap_is_string (value))
    value = lap_coerce (call->scope, value, LAP_PARAM_NUMBER, call->error);
  else
    {
      value = lap_as_text (call->scope, value);
      if (call->args.len < 4)
        lap_doubt (call->scope, LAP_DOUBT_NUMBER_PREFIX);
      else if (g_str_equal (call->args.at[3]->text, ","))
        value = lap_expr (arena, "replace(regex_replace($1, '[ .'']', ''), ',', '.')", value);
      else
        value = lap_expr (arena, "regex_replace($1, '[ ,'']', '')", value);
      value = lap_store (call->scope, value, lap_type (LAP_TYPE_DOUBLE));
    }
  return value ? lap_expr (arena, "if($2, $1, coalesce($1, 0))", value, call->args.at[2]) : NULL;
}

static const LapExpr *
build_to_string (LapCall *call)
{
  const LapExpr *value = call->args.at[0];

  if (lap_is_string (value))
    return lap_coerce (call->scope, value, LAP_PARAM_STRING, call->error);
  if (value->shape.nullable)
    lap_doubt (call->scope, LAP_DOUBT_NULL_TO_STRING);
  if (value->shape.kind == LAP_KIND_BOOL)
    value = lap_as_number (call->scope, value);
  return lap_as_text (call->scope, value);
}

/* @number is text with a point and at most @decimals digits after it. */
static const LapExpr *
group_thousands (LapArena *arena, const LapExpr *number, double decimals, const char *separator,
                 const LapExpr *point)
{
  const LapExpr *grouped = lap_text (arena, lap_printf (arena, "$0%s", separator));

  if (decimals < 3)
    return lap_expr (
        arena, "reverse(regex_replace(reverse($1), '\\d{3}\\B', $2))",
        lap_is_text (point, ".") ? number : lap_expr (arena, "replace($1, '.', $2)", number, point),
        grouped);
  return lap_expr (arena,
                   "reverse(regex_replace(reverse(regex_group($1, '^[^.]*', 0)), '\\d{3}\\B', $2))"
                   " || replace(regex_group($1, '\\..*', 0), '.', $3)",
                   number, grouped, point);
}

/* ToString (value, decimals, thousands, decimal separator) */
static const LapExpr *
build_to_fixed (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr *value = call->args.at[0];
  const LapExpr *decimals = lap_expr (arena, "least(greatest($1, 0), $2)", call->args.at[1],
                                      lap_int (arena, MAX_DECIMALS));
  const LapExpr *thousands = call->args.at[2];
  const LapExpr *point = call->args.at[3];
  const char *separator = lap_is_text (point, ",") ? "." : ",";
  const LapExpr *text;

  if (lap_is_string (value) || value->shape.kind == LAP_KIND_BLOB)
    return build_to_string (call);
  if (lap_is_string (thousands))
    {
      thousands = lap_coerce (call->scope, thousands, LAP_PARAM_LITERAL, call->error);
      if (thousands == NULL)
        return NULL;
      separator = lap_is_text (thousands, "$") ? "$$" : thousands->text;
      thousands = lap_bool (arena, *separator != '\0');
    }
  thousands = lap_coerce (call->scope, thousands, LAP_PARAM_TRUTH, call->error);
  if (thousands == NULL)
    return NULL;

  value = lap_as_number (call->scope, value);
  if (!value->shape.whole)
    lap_doubt (call->scope, LAP_DOUBT_EXACT_TIE);
  if (value->shape.kind == LAP_KIND_INT && decimals->shape.max == 0)
    text = lap_expr (arena, "as_text($1)", value);
  else
    text = lap_expr (arena, "fixed_text($1, $2)", value, decimals);

  return lap_expr (
      arena, "if($1, $2, $3)", thousands,
      group_thousands (arena, text, decimals->shape.max, separator, point),
      lap_is_text (point, ".") ? text : lap_expr (arena, "replace($1, '.', $2)", text, point));
}

/* A number counts days. The template takes it as $1, and the day that it counts from as $2. */
static const LapExpr *
to_temporal (LapCall *call, LapTypeKind kind)
{
  const LapExpr *value = call->args.at[0];

  if (!lap_is_number (value))
    return lap_store (call->scope, value, lap_type (kind));
  call->args.at[0] = lap_expr (call->arena,
                               "if(between($1, " FIRST_DAY_NUMBER ", " LAST_DAY_NUMBER "), $1)",
                               lap_as_number (call->scope, value));
  lap_push (call->arena, &call->args, lap_date (call->arena, DAY_ZERO));
  return lap_call_fill (call);
}

static const LapExpr *
build_to_date (LapCall *call)
{
  return to_temporal (call, LAP_TYPE_DATE);
}

static const LapExpr *
build_to_datetime (LapCall *call)
{
  return to_temporal (call, LAP_TYPE_DATETIME);
}

static const LapExpr *
build_char_from_int (LapCall *call)
{
  const LapExpr *code = call->args.at[0];
  char utf8[8] = { 0 };

  if (code->op != LAP_OP_LITERAL || code->shape.nullable)
    return lap_call_fill (call);
  if (code->integer <= 0 || !g_unichar_validate (code->integer))
    return lap_null (call->arena, lap_shape (LAP_KIND_TEXT));
  g_unichar_to_utf8 (code->integer, utf8);
  return lap_text (call->arena, lap_strdup (call->arena, utf8));
}

/* Digits of @bits bits each, as a 64-bit two's complement. The top bit is added apart from the
 * rest, so that no sum overflows. */
static const LapExpr *
read_digits (LapCall *call, int bits, const char *pattern)
{
  LapArena *arena = call->arena;
  const LapExpr *digits = lap_expr (arena, "nullif(regex_group(upper($1), $2, 1), '')",
                                    call->args.at[0], lap_text (arena, pattern));
  const LapExpr *radix = lap_int (arena, 1 << bits);
  const LapExpr *width = lap_int (arena, 64 / bits);
  const LapExpr *low =
      lap_expr (arena,
                "total(map(range(1, length($1)), i -> remainder(position(" DIGITS
                ", substring(reverse($1), i, 1)) - 1, if(i = $3, quotient($2, 2), $2))"
                " * coalesce(try_int(power($2, i - 1)), 0)))",
                digits, radix, width);

  return lap_expr (arena,
                   "$1 + if(length($2) = $3 and left($2, 1) >= $4, -9223372036854775807 - 1,"
                   " $5 and length($2) = 32 and left($2, 1) = '1', -4294967296, 0)",
                   low, digits, width, lap_text (arena, bits == 1 ? "1" : "8"),
                   lap_bool (arena, bits == 1));
}

static const LapExpr *
build_bin_to_int (LapCall *call)
{
  return read_digits (call, 1, "^\\s*([01]{1,64})\\s*\\z");
}

static const LapExpr *
build_hex_to_number (LapCall *call)
{
  return read_digits (call, 4, "^\\s*(?:0X)?([0-9A-F]{1,16})\\s*\\z");
}

static const LapExpr *
write_digits (LapCall *call, int bits)
{
  LapArena *arena = call->arena;
  const LapExpr *number = call->args.at[0];
  const LapExpr *padded =
      lap_expr (arena,
                "join(map(range(1, $3), i -> substring(" DIGITS
                ", 1 + if(i = 1 and $1 < 0, quotient($2, 2), 0)"
                " + coalesce(remainder(quotient(bit_and($1, 9223372036854775807),"
                " try_int(nullif(power($2, $3 - i), 9223372036854775808.0))), $2), 0), 1)), '')",
                number, lap_int (arena, 1 << bits), lap_int (arena, 64 / bits));

  return lap_assume_narrow (
      arena, lap_expr (arena, "if($1 = 0, '0', not_null($1), trim_left($2, '0'))", number, padded),
      64 / bits);
}

static const LapExpr *
build_int_to_bin (LapCall *call)
{
  return write_digits (call, 1);
}

static const LapExpr *
build_int_to_hex (LapCall *call)
{
  return write_digits (call, 4);
}

/* Encodings. */

/* The two hexadecimal digits of the byte that @template makes of @code, after @prefix. */
static const LapExpr *
byte_of (LapArena *arena, const char *prefix, const char *template, const LapExpr *code)
{
  return lap_expr (arena,
                   "$2 || substring(" DIGITS ", quotient($1, 16) + 1, 1)"
                   " || substring(" DIGITS ", remainder($1, 16) + 1, 1)",
                   lap_expr (arena, template, code), lap_text (arena, prefix));
}

static const LapExpr *
latin1_bytes (LapArena *arena, const char *prefix, const LapExpr *code)
{
  return byte_of (arena, prefix, "if($1 > 255, 63, $1)", code);
}

static const LapExpr *
utf8_bytes (LapArena *arena, const char *prefix, const LapExpr *code)
{
  return lap_expr (
      arena, "$2 || if($1 < 65536, '', $3) || if($1 < 2048, '', $4) || if($1 < 128, '', $5)", code,
      byte_of (arena, prefix,
               "if($1 < 128, $1, $1 < 2048, 192 + quotient($1, 64), $1 < 65536,"
               " 224 + quotient($1, 4096), 240 + quotient($1, 262144))",
               code),
      byte_of (arena, prefix, "128 + remainder(quotient($1, 4096), 64)", code),
      byte_of (arena, prefix, "128 + remainder(quotient($1, 64), 64)", code),
      byte_of (arena, prefix, "128 + remainder($1, 64)", code));
}

static const LapExpr *
utf16_unit (LapArena *arena, const char *template, const LapExpr *code)
{
  const LapExpr *unit = lap_expr (arena, template, code);

  return lap_expr (arena, "$1 || $2", byte_of (arena, "", "remainder($1, 256)", unit),
                   byte_of (arena, "", "quotient($1, 256)", unit));
}

static const LapExpr *
utf16_bytes (LapArena *arena, const char *prefix, const LapExpr *code)
{
  return lap_expr (arena, "$2 || if($1 < 65536, '', $3)", code,
                   utf16_unit (arena, "if($1 < 65536, $1, 55232 + quotient($1, 1024))", code),
                   utf16_unit (arena, "56320 + remainder($1, 1024)", code));
}

typedef const LapExpr *(*Encoding) (LapArena *arena, const char *prefix, const LapExpr *code);

/* The row's template takes a character as $1, and its bytes in hexadecimal as $2. */
static const LapExpr *
encode (LapCall *call, Encoding encoding, const char *prefix)
{
  LapArena *arena = call->arena;
  const LapExpr *character = lap_each_character (arena, call->args.at[0]);
  const LapExpr *bytes = encoding (arena, prefix, lap_expr (arena, "code_point($1)", character));

  return lap_map_characters (arena, call->args.at[0],
                             lap_expr (arena, call->function->template, character, bytes));
}

static const LapExpr *
build_md5_ascii (LapCall *call)
{
  return lap_expr (call->arena, "md5(unhex($1))", encode (call, latin1_bytes, ""));
}

static const LapExpr *
build_md5_unicode (LapCall *call)
{
  return lap_expr (call->arena, "md5(unhex($1))", encode (call, utf16_bytes, ""));
}

static const LapExpr *
build_url_encode (LapCall *call)
{
  return encode (call, latin1_bytes, "%");
}

static const LapExpr *
build_url_encode_utf8 (LapCall *call)
{
  return encode (call, utf8_bytes, "%");
}

#define URL_CHARACTER "if(regex_finds($1, '[A-Za-z0-9._~-]'), $1, $2)"

/* clang-format off */
const LapFunction lap_conversion_functions[] = {
  { "ToNumber", { ANY, OPTIONAL (TRUTH, "false"), OPTIONAL (TRUTH, "false") },
    .build = build_to_number },
  { "ToNumber", { ANY, TRUTH, TRUTH, LITERAL }, .build = build_to_number },
  { "ToString", { ANY }, .build = build_to_string },
  { "ToString", { ANY, COUNT, OPTIONAL (ANY, "false"), OPTIONAL (LITERAL, "'.'") },
    .build = build_to_fixed },
  { "ToDate", { ANY }, "add_days($2, as_int(floor($1)))", build_to_date },
  { "ToDateTime", { ANY }, "add_seconds(as_datetime($2), as_int(round($1 * 86400)))",
    build_to_datetime },
  { "CharFromInt", { COUNT }, LAP_CHARACTER_OF_CODE, build_char_from_int },
  { "CharToInt", { TEXT }, "code_point(nullif($1, ''))" },
  { "BinToInt", { TEXT }, .build = build_bin_to_int },
  { "HexToNumber", { TEXT }, .build = build_hex_to_number },
  { "IntToBin", { INTEGER }, .build = build_int_to_bin, .doubt = LAP_DOUBT_BITS },
  { "IntToHex", { INTEGER }, .build = build_int_to_hex, .doubt = LAP_DOUBT_HEX_CASE },
  { "ToDegrees", { NUMBER }, "$1 * 57.29577951308232" },
  { "ToRadians", { NUMBER }, "$1 * 0.017453292519943295" },
  { "MD5_ASCII", { TEXT }, "$2", build_md5_ascii, LAP_DOUBT_HEX_CASE },
  { "MD5_UTF8", { TEXT }, "md5($1)", .doubt = LAP_DOUBT_HEX_CASE },
  { "MD5_UNICODE", { TEXT }, "$2", build_md5_unicode, LAP_DOUBT_HEX_CASE },
  { "UrlEncode", { TEXT }, URL_CHARACTER, build_url_encode, LAP_DOUBT_URL },
  { "UrlEncodeUTF8", { TEXT }, URL_CHARACTER, build_url_encode_utf8, LAP_DOUBT_URL },
  { "EscapeXMLMetacharacters", { TEXT },
    "replace(replace(replace(replace(replace($1, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'),"
    " '\"', '&quot;'), '''', '&apos;')" },
  { NULL },
};
/* clang-format on */
