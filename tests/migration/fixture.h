/* Each test has a folder of its own, with workflows in the short form of ../tools/README.md. */
#pragma once

#include "base/lap-error.h"
#include "lap-sketch.h"

typedef struct
{
  LapArena *arena;
  const char *folder;
  const char *out, *err; /* what the last command printed */
} Fixture;

typedef void (*TestFunc) (Fixture *f, gconstpointer data);

void add_test (const char *path, TestFunc func, gconstpointer data);

const char *path_of (Fixture *f, const char *name);
void put_file (Fixture *f, const char *name, const char *text);

/* NULL when there is no such file. */
const char *get_file (Fixture *f, const char *name);

/* The names in the folder @name, sorted, with spaces between them. */
const char *list_folder (Fixture *f, const char *name);

/* Writes the workflow flow.yxmd, which has the tools in @format. */
void put_flow (Fixture *f, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Converts flow.yxmd. The fixture owns the result. */
LapMigration *migrate (Fixture *f, LapChoices choices);

/* Starts lapidary-cli in the folder, with its temporary files in tmp/. @arguments are split as a
 * shell would. */
GSubprocess *start_cli (Fixture *f, const char *arguments, GSpawnChildSetupFunc setup);

/* These return the exit status. */
int finish_cli (Fixture *f, GSubprocess *process);
int cli (Fixture *f, const char *arguments);

/* A GAsyncReadyCallback that stores its result in the GAsyncResult * at @data. */
void keep_result (GObject *source, GAsyncResult *result, gpointer data);
GAsyncResult *await (GAsyncResult **result);

#define assert_has(text, part)                                     \
  G_STMT_START                                                     \
  {                                                                \
    const char *text_ = (text), *part_ = (part);                   \
    if (text_ == NULL || strstr (text_, part_) == NULL)            \
      g_error ("%s: “%s” is not in “%s”", G_STRLOC, part_, text_); \
  }                                                                \
  G_STMT_END

/* Tools that tests often need. */
#define INPUT(file)                                                                \
  "<DbFileInput in=''><File FileFormat='0'>" file "</File><FormatSpecificOptions>" \
  "<HeaderRow>True</HeaderRow><CodePage>65001</CodePage></FormatSpecificOptions></DbFileInput>"
#define OUTPUT(attributes, format, file, rest)                                       \
  "<DbFileOutput " attributes "><File FileFormat='" #format "'>" file "</File>" rest \
  "</DbFileOutput>"
#define UTF_8                                                                                     \
  "<FormatSpecificOptions><CodePage>65001</CodePage><WriteBOM>False</WriteBOM><LineEndStyle>LF</" \
  "LineEndStyle></FormatSpecificOptions>"
#define FORMULA(field, type, expression)                                                     \
  "<Formula><FormulaFields><FormulaField field='" field "' " type " expression='" expression \
  "'/></FormulaFields></Formula>"
#define RETYPE(field, type)                                                           \
  "<AlteryxSelect><SelectFields><SelectField field='" field "' selected='True' " type \
  "/><SelectField field='*Unknown' selected='True'/></SelectFields></AlteryxSelect>"
#define SORT(field) "<Sort><SortInfo><Field field='" field "' order='Ascending'/></SortInfo></Sort>"
#define PRODUCT(wires, mode) \
  "<AppendFields in='" wires "'><CartesianMode>" mode "</CartesianMode></AppendFields>"

/* Writes a CSV file with the fields Id, from 1, and Name. */
void put_numbers (Fixture *f, const char *name, guint n_rows);

void add_cli_tests (void);
void add_output_tests (void);
void add_preview_tests (void);
void add_review_tests (void);
void add_thread_tests (void);
void add_verify_tests (void);
