/* A secret is known by the name before it, by its place in an address, or by its own shape. Where
 * it is unclear how far one goes, too much is hidden rather than too little. */
#include "translate/io/lap-secrets.h"

#define MASK "***"
#define SPACES " \t"
#define BREAKS " \t\r\n\"'<>"

/* The part of a text to hide. */
typedef struct
{
  const char *start, *end;
} Secret;

static gboolean
is_secret_word (const char *word, gsize length)
{
  static const char *const parts[] = {
    "password",  "passwd",    "passphrase", "passcode",   "credential",  "apikey",
    "accesskey", "secretkey", "privatekey", "accountkey", "secretvalue",
  };
  static const char *const endings[] = {
    "pwd",           "secret",          "token",
    "authorization", "subscriptionkey", "accesssignature",
    "sharedkey",     "licensekey",      "encryptionkey",
    "appkey",        "authkey",         "consumerkey",
    "amzsignature",  "cookie",
  };
  char letters[128];
  gsize n = 0;

  for (gsize i = 0; i < length && n < sizeof letters - 1; i++)
    if (g_ascii_isalpha (word[i]))
      letters[n++] = g_ascii_tolower (word[i]);
  letters[n] = '\0';

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (strstr (letters, parts[i]) != NULL)
      return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (letters, endings[i]))
      return TRUE;
  return FALSE;
}

gboolean
lap_name_is_secret (const char *name)
{
  return is_secret_word (name, strlen (name));
}

static gboolean
is_among (const char *word, const char *end, const char *const *words)
{
  for (; *words != NULL; words++)
    if (strlen (*words) == (gsize) (end - word)
        && g_ascii_strncasecmp (word, *words, end - word) == 0)
      return TRUE;
  return FALSE;
}

#define IS_AMONG(word, end, ...) \
  is_among ((word), (end), (const char *const[]){ __VA_ARGS__, NULL })

static const char *
skip_word (const char *c)
{
  while (g_ascii_isalnum (*c) || *c == '_' || *c == '-')
    c++;
  return c;
}

/* The value at @c: in quotes or braces, or else up to one of @stops. */
static Secret
take_value (const char *c, const char *stops)
{
  const char *end;

  c += strspn (c, SPACES);

  /* JSON inside JSON has a backslash before each quote. */
  c += c[0] == '\\' && c[1] == '"';
  if (*c != '"' && *c != '\'' && *c != '{')
    {
      for (end = c; *end != '\0' && !strchr (stops, *end) && !g_str_has_prefix (end, "|||");)
        end++;
      return (Secret){ c, end };
    }

  char closer = *c == '{' ? '}' : *c;

  for (end = c + 1; *end != '\0' && (*end != closer || end[1] == closer); end++)
    end += *end == closer || (*end == '\\' && end[1] != '\0' && c[-1] != '\\');
  return (Secret){ c + 1, end };
}

/* PWD=…, "token": "…", ?key=…, --password …, PASSWORD '…' */
static Secret
find_named (const char *text, const char *word, const char *end)
{
  const char *c = end + strspn (end, "\\\"']");
  gboolean is_in_address = word > text && (word[-1] == '?' || word[-1] == '&');
  gboolean has_sign;

  c += strspn (c, SPACES);
  has_sign = *c == '=' || *c == ':' || g_str_has_prefix (c, "<-");
  if (is_in_address && *c == '=' && IS_AMONG (word, end, "key", "sig", "code", "auth", "appid"))
    return take_value (c + 1, "&" BREAKS);
  if (!has_sign && *word != '-' && *c != '\'' && *c != '"')
    return (Secret){ 0 };

  /* A field's name may be two words: [API Key]. */
  const char *name = word;

  if (IS_AMONG (word, end, "key") && word > text && word[-1] == ' ')
    for (name--; name > text && g_ascii_isalpha (name[-1]);)
      name--;
  if (!is_secret_word (name, end - name) && !(*end == '=' && IS_AMONG (word, end, "pass", "pw")))
    return (Secret){ 0 };
  if (!has_sign)
    return take_value (c, BREAKS);
  return take_value (c + strspn (c, "=:<->"), is_in_address ? "&" BREAKS : ";\r\n");
}

/* scheme://user:…@host, and Oracle's oci:user/…@service */
static Secret
find_in_address (const char *word, const char *end)
{
  gboolean is_oracle = IS_AMONG (word, end, "oci", "oracle", "thin", "ocibl", "sqlplus", "sqlldr");

  if (!g_str_has_prefix (end, "://") && !(is_oracle && (*end == ':' || *end == ' ')))
    return (Secret){ 0 };

  const char *user = end + 1 + strspn (end + 1, "/");
  const char *mark = user + strcspn (user, is_oracle ? ":/@ \r\n" : ":/@" BREAKS);
  const char *at = NULL;

  if (*mark != ':' && !(is_oracle && *mark == '/'))
    return (Secret){ 0 };
  for (const char *c = mark; *c != '\0' && !g_ascii_isspace (*c) && !g_str_has_prefix (c, "|||");
       c++)
    at = *c == '@' ? c : at;
  return (Secret){ mark + 1, at };
}

/* Bearer …, IDENTIFIED BY …, curl -u user:…, sqlcmd -P … */
static Secret
find_after_keyword (const char *word, const char *end)
{
  if (*end != ' ')
    return (Secret){ 0 };

  Secret value = { 0 };

  if (IS_AMONG (word, end, "identified") && g_ascii_strncasecmp (end, " by ", 4) == 0)
    return take_value (end + 4, BREAKS ";");
  if (IS_AMONG (word, end, "-p", "-pw", "-u", "--user"))
    {
      value = take_value (end, BREAKS);
      if (g_ascii_tolower (word[1]) == 'p' || memchr (value.start, ':', value.end - value.start))
        return value;
    }
  else if (IS_AMONG (word, end, "bearer", "basic"))
    {
      /* Prose has these words too, but then no digit or capital inside the next one. */
      value = take_value (end, BREAKS);
      for (const char *c = value.start + 1; c < value.end && value.end - value.start >= 8; c++)
        if (g_ascii_isupper (*c) || g_ascii_isdigit (*c))
          return value;
    }
  return (Secret){ 0 };
}

/* Tokens that their issuers mark, and private keys. */
static Secret
find_by_shape (const char *word, const char *end)
{
  static const char *const marks[] = {
    "AKIA", "ASIA", "AIza", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-",
    "xox",  "sk-",  "sk_",  "dapi", "eyJ",  "hf_",  "ya29",
  };

  if (g_str_has_prefix (word, "-----BEGIN"))
    {
      const char *last = strstr (end, "-----END");

      return (Secret){ word, last ? last : end + strlen (end) };
    }
  for (guint i = 0; end - word >= 20 && i < G_N_ELEMENTS (marks); i++)
    if (g_str_has_prefix (word, marks[i]) && word + strcspn (word, "0123456789") < end)
      return (Secret){ word, end + strcspn (end, BREAKS "&;,)\\") };
  return (Secret){ 0 };
}

static Secret
find_secret (const char *text, const char *word, const char *end)
{
  Secret secret = find_in_address (word, end);

  if (secret.end == NULL)
    secret = find_named (text, word, end);
  if (secret.end == NULL)
    secret = find_after_keyword (word, end);
  return secret.end ? secret : find_by_shape (word, end);
}

const char *
lap_without_secrets (LapArena *arena, const char *text)
{
  g_autoptr (GString) clean = NULL;
  const char *copied = text;

  for (const char *c = text; c != NULL && *c != '\0';)
    {
      const char *end = skip_word (c);
      Secret secret = end > c ? find_secret (text, c, end) : (Secret){ 0 };

      c = MAX (end, c + 1);
      if (secret.end == NULL || secret.end == secret.start)
        continue;
      clean = clean ? clean : g_string_new (NULL);
      g_string_append (g_string_append_len (clean, copied, secret.start - copied), MASK);
      c = copied = secret.end;
    }
  return clean ? lap_printf (arena, "%s%s", clean->str, copied) : text;
}

/* Settings. */

/* Designer stores a password as one long run of letters and digits. */
static gboolean
is_ciphertext (const char *value)
{
  gsize length = 0, n_digits = 0;

  for (; g_ascii_isalnum (value[length]) || (value[length] && strchr ("+/=", value[length]));
       length++)
    n_digits += g_ascii_isdigit (value[length]);
  return value[length] == '\0' && length >= 24 && n_digits >= 3;
}

static const char *
clean_value (LapArena *arena, const char *value, gboolean is_secret)
{
  if (value[0] != '\0' && (is_secret || is_ciphertext (value)))
    return MASK;
  return lap_without_secrets (arena, value);
}

static gboolean
is_label (const char *attribute)
{
  return IS_AMONG (attribute, attribute + strlen (attribute), "name", "field", "key");
}

/* <Password>, and <Header name="Authorization">. Any text box of a macro may ask for a password. */
static gboolean
holds_secret (const LapXml *xml)
{
  lap_each (attribute, xml->attributes)
    if (is_label (attribute.name)
        && (lap_name_is_secret (attribute.value) || g_str_has_prefix (attribute.value, "Text Box")))
      return TRUE;
  return lap_name_is_secret (xml->name)
         || lap_name_is_secret (lap_xml_string (xml, "Name", lap_xml_string (xml, "Key", "")));
}

static LapXml *
clean_element (LapArena *arena, const LapXml *xml, gboolean is_secret)
{
  LapXml *copy = lap_new (arena, LapXml), **link = &copy->child;

  is_secret |= holds_secret (xml);
  copy->name = xml->name;
  copy->text = clean_value (arena, xml->text, is_secret && !is_label (xml->name));
  lap_each (attribute, xml->attributes)
    {
      gboolean hides = is_secret ? !is_label (attribute.name) : lap_name_is_secret (attribute.name);

      lap_push (arena, &copy->attributes,
                (LapXmlAttribute){ attribute.name, clean_value (arena, attribute.value, hides) });
    }
  for (const LapXml *child = xml->child; child != NULL; child = child->next)
    {
      *link = clean_element (arena, child, is_secret);
      link = &(*link)->next;
    }
  return copy;
}

const char *
lap_settings_without_secrets (LapArena *arena, const LapXml *config)
{
  if (config == NULL)
    return "";
  return lap_arena_adopt (arena, lap_xml_print (clean_element (arena, config, FALSE)), g_free);
}
