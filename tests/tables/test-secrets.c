#include "test-tables.h"
#include "translate/io/lap-location.h"
#include "translate/io/lap-secrets.h"

static void
test_text (void)
{
  static const char *const cases[][2] = {
    { "odbc:DSN=a;UID=b;PWD=two words;x=1", "odbc:DSN=a;UID=b;PWD=***;x=1" },
    { "Password={a;}}b};Port=1", "Password={***};Port=1" },
    { "odbc:DSN=a;pwd=b|||dbo.t", "odbc:DSN=a;pwd=***|||dbo.t" },
    { "AccountKey=YQ==;", "AccountKey=***;" },
    { "32bit:oci:ann/p@ss@prod|||t", "32bit:oci:ann/***@prod|||t" },
    { "sftp://ann:p%40@host/a", "sftp://ann:***@host/a" },
    { "https://h/a?q=1&key=abc&sig=d e", "https://h/a?q=1&key=***&sig=*** e" },
    { "{\"client_secret\": \"a\\\"b\", \"n\": 1}", "{\"client_secret\": \"***\", \"n\": 1}" },
    { "Authorization: Basic YTpi\nAccept: x", "Authorization: ***\nAccept: x" },
    { "\"Bearer abc123def\"", "\"Bearer ***\"" },
    { "[Api Key] = 'a'", "[Api Key] = '***'" },
    { "token <- 'a'", "token <- '***'" },
    { "CREATE USER a IDENTIFIED BY b;", "CREATE USER a IDENTIFIED BY ***;" },
    { "ALTER ROLE a PASSWORD 'b''c'", "ALTER ROLE a PASSWORD '***'" },
    { "tool --password b -P c -u d:e f", "tool --password *** -P *** -u *** f" },
    { "use sk-0000000000000000000000 here", "use *** here" },
    { "Basic cleaning: the password is elsewhere. https://h:80/a", NULL },
    { "Secretary = 1; Key=Id; tokenCount: 3", NULL },
  };
  g_autoptr (LapArena) arena = lap_arena_new ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (lap_without_secrets (arena, cases[i][0]), ==, cases[i][1] ?: cases[i][0]);
}

static void
test_settings (void)
{
  static const char xml[] =
      "<Configuration><Passwords>hidden</Passwords><URL>https://h/?token=hidden</URL>"
      "<Header name='x-api-key' value='hidden'/><Value name='Text Box (3)'>hidden</Value>"
      "<Proxy user='shown' password='hidden'/><Item><Name>Authorization</Name><Value>hidden</Value>"
      "</Item><Credentials><Id>hidden</Id></Credentials><Blob>hidden0123456789ABCDEF0123</Blob>"
      "</Configuration>";
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GBytes) bytes = g_bytes_new_static (xml, strlen (xml));
  const char *text = lap_settings_without_secrets (arena, lap_xml_parse (arena, bytes, NULL));

  g_assert_null (strstr (text, "hidden"));
  g_assert_true (strstr (text, "shown") && strstr (text, "x-api-key")
                 && strstr (text, "https://h/"));
}

static void
test_connection_names (void)
{
  static const char *const cases[][2] = {
    { "aka:Sales DW", "Sales DW" },
    { "odbc:UID=a;PWD=b;dsn=Prod", "Prod" },
    { "odb:Provider=x;Data Source=srv; Initial Catalog=Hr;Password=b", "Hr" },
    { "32bit:oci:ann/b@ORCL", "ORCL" },
    { "odbc:Driver=x;Pwd=b", "database" },
  };
  g_autoptr (LapArena) arena = lap_arena_new ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (lap_connection_name (arena, cases[i][0]), ==, cases[i][1]);
}

void
add_secret_tests (void)
{
  g_test_add_func ("/secrets/text", test_text);
  g_test_add_func ("/secrets/settings", test_settings);
  g_test_add_func ("/secrets/connection-names", test_connection_names);
}
