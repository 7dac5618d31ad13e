/* A place for a test's files. GLib's G_TEST_OPTION_ISOLATE_DIRS gives one too, but leaks its names
 * in a way that LeakSanitizer cannot tell from our own leaks. */
#pragma once

/* The running test's own folder, which starts empty and is removed when the test ends. */
const char *lap_scratch_folder (void);
