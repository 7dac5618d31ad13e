/* Each operation as a JavaScript function, for a fold's step on BigQuery.
 *
 * An integer is a BigInt; a decimal, a date and a date-time are text, as SQL casts them. */
#include "sql/lap-javascript.h"

#define STRICT(OP, code) [LAP_OP_##OP] = "strict(" code ")"
#define PLAIN(OP, code) [LAP_OP_##OP] = code
#define MATH(OP, name) STRICT (OP, "Math." name)
#define PART(OP, start, end) STRICT (OP, "d => BigInt(d.slice(" #start ", " #end "))")

/* clang-format off */
const char *const lap_script_operations[LAP_N_OPS] = {
  PLAIN (COALESCE, "(...v) => v.find(a => a !== null) ?? null"),
  PLAIN (NULLIF, "(a, b) => a == b ? null : a"),
  PLAIN (AND, "(...v) => v.includes(false) ? false : v.includes(null) ? null : true"),
  PLAIN (OR, "(...v) => v.includes(true) ? true : v.includes(null) ? null : false"),
  STRICT (NOT, "a => !a"),
  PLAIN (IS_NULL, "a => a === null"),
  PLAIN (NOT_NULL, "a => a !== null"),
  STRICT (EQ, "(a, b) => a === b"),
  STRICT (NE, "(a, b) => a !== b"),
  STRICT (LT, "(a, b) => a < b"),
  STRICT (LE, "(a, b) => a <= b"),
  STRICT (GT, "(a, b) => a > b"),
  STRICT (GE, "(a, b) => a >= b"),
  PLAIN (SAME, "(a, b) => a === b"),
  PLAIN (DIFFERENT, "(a, b) => a !== b"),
  PLAIN (BETWEEN, "(a, low, high) => AND(GE(a, low), LE(a, high))"),
  PLAIN (IN, "(a, ...v) => OR(...v.map(b => EQ(a, b)))"),
  PLAIN (RAISE, "message => { throw new Error(message); }"),

  STRICT (AS_INT, "a => BigInt(typeof a === 'string' ? a.split('.')[0] : a)"),
  STRICT (AS_REAL, "Number"),
  STRICT (AS_TEXT, "String"),
  STRICT (AS_DATE, "d => d.slice(0, 10)"),
  STRICT (AS_DATETIME, "d => stamp(moment(d))"),
  STRICT (TRY_INT, "a => (typeof a === 'string' ? /^[+-]?\\d+(\\.0*)?$/.test(a) : isFinite(Number(a)))"
                   " ? fit(AS_INT(a), 64) : null"),
  PLAIN (TRY_INT32, "a => fit(TRY_INT(a), 32)"),
  STRICT (TRY_REAL, "a => a === '' || isNaN(Number(a)) ? null : Number(a)"),
  PLAIN (TRY_DATE, "t => AS_DATE(TRY_DATETIME(t))"),
  STRICT (TRY_DATETIME, "text => {\n"
          "  const t = text.replace(/\\b\\d\\b/g, '0$&');\n"
          "  return !isNaN(moment(t)) && stamp(moment(t))?.startsWith(t) ? stamp(moment(t)) : null;\n"
          "}"),
  STRICT (TRY_DECIMAL, "(a, digits, scale) => {\n"
          "  const m = /^([+-]?)(?=\\.?\\d)(\\d*)\\.?(\\d*)$/.exec(a);\n"
          "  if (!m) return null;\n"
          "  const units = (BigInt(m[2] + m[3].padEnd(scale + 1, '0').slice(0, scale + 1)) + 5n) / 10n;\n"
          "  const t = String(units).padStart(scale + 1, '0'), point = t.length - scale;\n"
          "  return String(units).length > digits ? null\n"
          "    : (units && m[1] === '-' ? '-' : '') + t.slice(0, point) + (scale ? '.' : '') + t.slice(point);\n"
          "}"),
  PLAIN (REAL_DECIMAL, "(a, digits, scale) => TRY_DECIMAL(FIXED_TEXT(a, scale), digits, scale)"),
  STRICT (SINGLE, "a => isFinite(Math.fround(a)) ? Math.fround(a) : null"),
  STRICT (REAL_TEXT, "(a, n) => {\n"
          "  const t = EXPONENT_TEXT(a, Number(n) - 1), e = Number(t.split('e')[1]);\n"
          "  return (e < -4 || e >= n ? t : FIXED_TEXT(a, Number(n) - 1 - e))"
          ".replace(/(?:(\\.\\d*[1-9])|\\.)0*(?=e|$)/, '$1');\n"
          "}"),
  STRICT (FIXED_TEXT, "(a, n) => isFinite(Number(a)) && Math.abs(Number(a)) >= 1e21\n"
          "  ? BigInt(a) + (0).toFixed(Number(n)).slice(1) : even(k => Number(a).toFixed(k), Number(n))"),
  STRICT (EXPONENT_TEXT, "(a, n) => even(k => Number(a).toExponential(k), Number(n))"
                         ".replace(/([+-])(\\d)$/, '$10$2')"),
  STRICT (DECIMAL_TEXT, "(a, scale) => TRY_DECIMAL(a, 76, Number(scale))"),

  STRICT (ADD, "(a, b) => a + b"),
  STRICT (SUBTRACT, "(a, b) => a - b"),
  STRICT (MULTIPLY, "(a, b) => a * b"),
  STRICT (TRY_ADD, "(a, b) => fit(a + b, 64)"),
  STRICT (TRY_SUBTRACT, "(a, b) => fit(a - b, 64)"),
  STRICT (TRY_MULTIPLY, "(a, b) => fit(a * b, 64)"),
  STRICT (DIVIDE, "(a, b) => a / b"),
  STRICT (QUOTIENT, "(a, b) => a / b"),
  STRICT (REMAINDER, "(a, b) => a % b"),
  STRICT (NEGATE, "a => -a"),
  STRICT (ABS, "a => a < 0 ? -a : a"),
  MATH (FLOOR, "floor"), MATH (CEIL, "ceil"), MATH (TRUNC, "trunc"),
  STRICT (ROUND, "a => Math.sign(a) * Math.round(Math.abs(a))"),
  PLAIN (LEAST, "(a, b) => LT(b, a) ? b : a ?? b"),
  PLAIN (GREATEST, "(a, b) => GT(b, a) ? b : a ?? b"),
  STRICT (POWER, "(a, b) => isFinite(a ** b) ? a ** b : null"),
  MATH (EXP, "exp"), MATH (SQRT, "sqrt"), MATH (LN, "log"), MATH (LOG10, "log10"),
  MATH (SIN, "sin"), MATH (COS, "cos"), MATH (TAN, "tan"),
  MATH (ASIN, "asin"), MATH (ACOS, "acos"), MATH (ATAN, "atan"), MATH (ATAN2, "atan2"),
  MATH (SINH, "sinh"), MATH (COSH, "cosh"), MATH (TANH, "tanh"),
  STRICT (BIT_AND, "(a, b) => a & b"),
  STRICT (BIT_OR, "(a, b) => a | b"),
  STRICT (BIT_XOR, "(a, b) => a ^ b"),
  STRICT (BIT_NOT, "a => ~a"),

  STRICT (CONCAT, "(...v) => v.join('')"),
  STRICT (LENGTH, "t => BigInt([...t].length)"),
  STRICT (LOWER, "t => t.toLowerCase()"),
  STRICT (UPPER, "t => t.toUpperCase()"),
  PLAIN (LEFT, "(t, n) => SUBSTRING(t, 1n, n)"),
  STRICT (RIGHT, "(t, n) => n > 0 ? [...t].slice(-Number(n)).join('') : ''"),
  STRICT (SUBSTRING, "(t, p, n) => [...t].slice(Number(p) - 1, Number(p + n) - 1).join('')"),
  STRICT (REST, "(t, p) => [...t].slice(Number(p) - 1).join('')"),
  STRICT (POSITION, "(t, s) => t.includes(s) ? LENGTH(t.slice(0, t.indexOf(s))) + 1n : 0n"),
  STRICT (CONTAINS, "(t, s) => t.includes(s)"),
  STRICT (STARTS_WITH, "(t, s) => t.startsWith(s)"),
  STRICT (ENDS_WITH, "(t, s) => t.endsWith(s)"),
  STRICT (REPLACE, "(t, s, r) => s === '' ? t : t.split(s).join(r)"),
  STRICT (TRANSLATE, "(t, from, to) => [...t].map(c => from.includes(c) "
                     "? [...to][[...from].indexOf(c)] : c).join('')"),
  PLAIN (TRIM, "(t, s) => TRIM_LEFT(TRIM_RIGHT(t, s), s)"),
  STRICT (TRIM_LEFT, "(t, s) => { const v = [...t], i = v.findIndex(c => !s.includes(c)); "
                     "return i < 0 ? '' : v.slice(i).join(''); }"),
  PLAIN (TRIM_RIGHT, "(t, s) => REVERSE(TRIM_LEFT(REVERSE(t), s))"),
  STRICT (REPEAT, "(t, n) => t.repeat(Number(n))"),
  STRICT (REVERSE, "t => [...t].reverse().join('')"),
  STRICT (CHARACTER, "n => String.fromCodePoint(Number(n))"),
  STRICT (CODE_POINT, "t => BigInt(t.codePointAt(0) ?? 0)"),

  STRICT (REGEX_FINDS, "(t, p) => t.search(regex(p)) >= 0"),
  STRICT (REGEX_REPLACE, "(t, p, r) => t.replace(regex(p), (...m) =>\n"
                         "  r.replace(/\\$([$\\d])/g, (_, c) => c === '$' ? c : m.slice(0, -2)[c] ?? ''))"),
  STRICT (REGEX_GROUP, "(t, p, n) => regex(p).exec(t)?.[n] ?? ''"),
  STRICT (REGEX_ALL, "(t, p, n) => [...t.matchAll(regex(p))].map(m => m[n] ?? '')"),

  PART (YEAR, 0, 4), PART (MONTH, 5, 7), PART (DAY, 8, 10),
  PART (HOUR, 11, 13), PART (MINUTE, 14, 16), PART (SECOND, 17, 19),
  STRICT (WEEKDAY, "d => BigInt(moment(d).getUTCDay())"),
  STRICT (YEAR_DAY, "d => DAYS_SINCE(d, d.slice(0, 4) + '-01-01') + 1n"),
  PLAIN (DATETIME_TEXT, "AS_DATETIME"),
  STRICT (FORMAT_DATE, "(d, format) => {\n"
          "  const t = stamp(moment(d)), hour = Number(t.slice(11, 13));\n"
          "  const B = 'January February March April May June July August September October "
          "November December'.split(' ')[t.slice(5, 7) - 1];\n"
          "  const A = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'"
          ".split(' ')[WEEKDAY(d)];\n"
          "  const [Y, m, day, H, M, S] = t.split(/\\D/);\n"
          "  const fields = { Y, m, d: day, H, M, S, A, B, y: Y.slice(2), a: A.slice(0, 3), "
          "b: B.slice(0, 3),\n"
          "    I: String(hour % 12 || 12).padStart(2, '0'), p: hour < 12 ? 'AM' : 'PM',\n"
          "    j: String(YEAR_DAY(d)).padStart(3, '0') };\n"
          "  return format.replace(/%(.)/g, (_, c) => fields[c] ?? c);\n"
          "}"),
  STRICT (ADD_DAYS, "(d, n) => ADD_SECONDS(d, n * 86400n)?.slice(0, d.length) ?? null"),
  STRICT (ADD_MONTHS, "(d, n) => {\n"
          "  const t = moment(d), day = t.getUTCDate();\n"
          "  t.setUTCMonth(t.getUTCMonth() + Number(n) + 1, 0);\n"
          "  t.setUTCDate(Math.min(day, t.getUTCDate()));\n"
          "  return stamp(t)?.slice(0, d.length) ?? null;\n"
          "}"),
  STRICT (ADD_SECONDS, "(d, n) => stamp(new Date(+moment(d) + 1000 * Number(n)))"),
  STRICT (DAYS_SINCE, "(a, b) => SECONDS_SINCE(AS_DATE(a), AS_DATE(b)) / 86400n"),
  STRICT (SECONDS_SINCE, "(a, b) => BigInt((moment(a) - moment(b)) / 1000)"),
  STRICT (MONTH_START, "d => d.slice(0, 8) + '01'"),
  STRICT (MONTH_END, "d => ADD_MONTHS(d.slice(0, 5) + '01-31', MONTH(d) - 1n)"),

  PLAIN (LIST, "(...v) => v"),
  STRICT (RANGE, "(a, b) => Array.from({ length: Number(b - a) + 1 }, (_, i) => a + BigInt(i))"),
  STRICT (SPLIT, "(t, s) => t.split(s)"),
  STRICT (JOIN, "(v, s) => v.join(s)"),
  STRICT (SIZE, "v => BigInt(v.length)"),
  STRICT (AT, "(v, p) => v[Number(p) - 1] ?? null"),
  STRICT (LAST, "v => v[v.length - 1] ?? null"),
  STRICT (SMALLEST, "v => v.reduce(LEAST, null)"),
  STRICT (APPEND, "(v, a) => [...v, a]"),
  STRICT (FLATTEN, "v => v.flat()"),
  STRICT (MAP, "(v, f) => v.map(f)"),
  STRICT (FILTER, "(v, f) => v.filter(f)"),
  PLAIN (FOLD, "(v, start, f) => v && v.reduce(f, start)"),
};

const LapScriptHelper lap_script_helpers[] = {
  { "strict", "f => (...v) => v.includes(null) ? null : f(...v)" },
  { "fit", "(n, bits) => n !== null && BigInt.asIntN(bits, n) === n ? n : null" },
  { "moment", "d => new Date(d.slice(0, 10) + 'T' + (d.slice(11) || '00:00:00') + 'Z')" },
  { "stamp", "t => t.getUTCFullYear() >= 1 && t.getUTCFullYear() <= 9999\n"
             "  ? t.toISOString().slice(0, 19).replace('T', ' ') : null" },
  /* JavaScript rounds an exact half up, and printf to the even digit. */
  { "even", "(print, n) => {\n"
            "  const m = /^(.*[02468])\\.?50{59}(e.*)?$/.exec(print(Math.min(n + 60, 100)));\n"
            "  return m ? m[1] + (m[2] ?? '') : print(n);\n"
            "}" },
  /* From RE2's syntax. */
  { "regex", "p => {\n"
             "  const [, flags = '', body] = /^(?:\\(\\?([ism]+)\\))?(.*)/s.exec(p);\n"
             "  const escapes = { A: '(?<![^])', z: '(?![^])', '&': '&' };\n"
             "  return new RegExp(body.replace(/\\\\(?:([pP])([A-Z])|x(?=[{])|(.))/gs, (e, k, name, c) =>\n"
             "    k ? '\\\\' + k + '{' + name + '}' : c ? escapes[c] ?? e : '\\\\u'), 'gu' + flags);\n"
             "}" },
  { NULL },
};
/* clang-format on */
