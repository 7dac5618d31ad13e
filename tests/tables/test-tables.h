#pragma once

#include "base/lap-error.h"
#include "lap-samples.h"

void add_workflow_tests (void);
void add_finder_tests (void);
void add_mapping_tests (void);
void add_reader_tests (void);
void add_secret_tests (void);
void add_writer_tests (void);

/* A path in the test's own folder. */
const char *scratch_path (LapArena *arena, const char *name);
const char *put_file (LapArena *arena, const char *name, const char *text);
const char *put_zip (LapArena *arena, const char *name, const char *members);

/* @expected is what lap_sample_read() prints, or "!" and a part of its error. */
void assert_rows (const LapSource *source, const char *expected);
void assert_message (const GError *error, const char *part);

/* Adds a test for each of @cases, whose first member is its path. */
#define ADD_CASES(cases, function)                    \
  for (guint i_ = 0; i_ < G_N_ELEMENTS (cases); i_++) \
  g_test_add_data_func ((cases)[i_].path, &(cases)[i_], (function))
