/* The window's timings. Each line is a name, a value, a unit and a limit, between tabs. Run it
 * through with-display. */
#include "lap-driver.h"

#include "app/lap-graphs.h"

#include <time.h>

#define N_FRAMES 60
#define N_ROUNDS 5

static double
now (void)
{
  return (double) g_get_monotonic_time () / 1000;
}

/* Of the main thread, which other programs on the machine do not add to. */
static double
cpu_now (void)
{
  struct timespec time;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return (double) time.tv_sec * 1000 + (double) time.tv_nsec / 1e6;
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const char *name, double *values, guint n, double limit)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  qsort (values, n, sizeof *values, compare);
  g_print ("%s\t%s\tms\t%d\n", name, g_ascii_formatd (text, sizeof text, "%.1f", values[n / 2]),
           (int) limit);
}

/* Times each turn of the main loop, from one poll to the next. A GPollFunc takes no data. */
static struct
{
  double woke, longest;
} stalls;

static int
timed_poll (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  if (stalls.woke > 0)
    stalls.longest = MAX (stalls.longest, cpu_now () - stalls.woke);
  result = g_poll (fds, n_fds, timeout);
  stalls.woke = cpu_now ();
  return result;
}

/* Chains of twenty tools, one below another. */
static const char *
put_chains (Driver *d, guint n_tools)
{
  g_autoptr (GString) tools = g_string_new (NULL);
  g_autoptr (GString) placed = g_string_new (NULL);
  g_autofree char *text = NULL;
  g_auto (GStrv) parts = NULL;

  for (guint i = 0; i < n_tools; i++)
    if (i % 20 == 0)
      g_string_append_printf (tools, "<Rows>\nName,N:Int32\nant,%u\nbee,2\n,3\n</Rows>", i);
    else if (i % 20 == 19)
      g_string_append (tools, "<BrowseV2/>");
    else if (i % 2 == 0)
      g_string_append_printf (tools, "<Filter><Expression>[N] != -%u</Expression></Filter>", i);
    else
      g_string_append_printf (
          tools,
          "<Formula in='%u%s'><FormulaFields><FormulaField field='F%u' type='Double' "
          "expression='[N] / %u + Length([Name])'/></FormulaFields></Formula>",
          i, i % 20 > 1 ? ".True" : "", i % 20, i);

  g_assert_true (
      g_file_get_contents (put_workflow (d, "chains.yxmd", tools->str), &text, NULL, NULL));
  parts = g_regex_split_simple ("<Position [^>]*>", text, 0, 0);
  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_string_append (placed, parts[i]);
      if (parts[i + 1] != NULL)
        g_string_append_printf (placed, "<Position x='%u' y='%u'/>", i % 20 * 100, i / 20 * 100);
    }
  return put_file (d, "chains.yxmd", placed->str);
}

static void
close_tab (Driver *d)
{
  gtk_widget_activate_action (d->window, "win.close-tab", NULL);
  settle (d->window);
}

static void
select_tool (Driver *d, guint id)
{
  LapGrid *grid;

  gtk_widget_activate_action (d->window, "tab.select-tool", "s", lap_printf (d->arena, "%u", id));
  grid = find_type (d->window, LAP_TYPE_GRID);
  WAIT (lap_pager_get_row (lap_grid_get_pager (grid), 0) != NULL);
  settle (d->window);
}

static void
time_small_work (Driver *d)
{
  const char *path = put_chains (d, 100);
  double opening[N_ROUNDS], clicking[N_ROUNDS], stalling[N_ROUNDS];

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      double start = now ();

      stalls.woke = stalls.longest = 0;
      open_and_wait (d, path);
      opening[round] = now () - start;

      start = now ();
      select_tool (d, 10 + 20 * round);
      clicking[round] = now () - start;
      stalling[round] = stalls.longest;
      close_tab (d);
    }
  report ("open 100 tools, to both graphs", opening, N_ROUNDS, 300);
  report ("select a tool, to its first rows", clicking, N_ROUNDS, 150);
  report ("longest stall, 100 tools (CPU)", stalling, N_ROUNDS, 50);
}

static void
time_frames (Driver *d, const char *name, LapScroller *scroller, double across, double down)
{
  double top = lap_scroller_get_offset (scroller, GTK_ORIENTATION_VERTICAL);
  double frames[N_FRAMES];

  for (guint i = 0; i < N_FRAMES; i++)
    {
      double start = cpu_now ();

      lap_scroller_set_offset (scroller, GTK_ORIENTATION_HORIZONTAL, across * (i + 1));
      lap_scroller_set_offset (scroller, GTK_ORIENTATION_VERTICAL, top + down * (i + 1));
      settle (d->window);
      frames[i] = cpu_now () - start;
    }
  report (name, frames, N_FRAMES, 16);
}

static void
time_panning (Driver *d)
{
  const char *path = put_chains (d, 1000);
  LapCanvas *canvas;

  stalls.woke = stalls.longest = 0;
  open_and_wait (d, path);
  select_tool (d, 10);
  report ("longest stall, 1,000 tools (CPU)", &stalls.longest, 1, 50);

  canvas = canvas_of (d, "workflow");
  time_frames (d, "a frame, panning 1,000 tools (CPU)", LAP_SCROLLER (canvas), 9, 23);
  lap_viewport_set_zoom (LAP_VIEWPORT (canvas), 0.35);
  time_frames (d, "a frame, panning them zoomed out (CPU)", LAP_SCROLLER (canvas), 1, 11);
  close_tab (d);
}

static void
time_scrolling (Driver *d)
{
  g_autoptr (GString) rows = g_string_new ("N:Int32\n");
  g_autoptr (GString) fields = g_string_new (NULL);
  LapGrid *grid;

  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (rows, "%u\n", i);
  for (guint i = 2; i < 200; i++)
    g_string_append_printf (
        fields, "<FormulaField field='Field%u' type='Int32' expression='[N] * %u + [Source_N]'/>",
        i, i);
  open_and_wait (
      d, put_workflow (d, "wide.yxmd",
                       lap_printf (d->arena,
                                   "<Rows>\n%s</Rows><AppendFields in='1:Targets "
                                   "1:Source'><CartesianMode>Allow</CartesianMode></AppendFields>"
                                   "<Formula><FormulaFields>%s</FormulaFields></Formula>",
                                   rows->str, fields->str)));

  stalls.woke = stalls.longest = 0;
  select_tool (d, 3);
  grid = find_type (d->window, LAP_TYPE_GRID);
  WAIT (lap_pager_is_counted (lap_grid_get_pager (grid)));
  g_assert_cmpuint (lap_pager_get_n_rows (lap_grid_get_pager (grid)), ==, 1000000);
  report ("longest stall, previewing 1M by 200 (CPU)", &stalls.longest, 1, 50);

  /* From the middle of the rows, with most of the window for them. */
  gtk_paned_set_position (find_id (d->window, "divider"), 0);
  settle (d->window);
  lap_scroller_set_offset (LAP_SCROLLER (grid), GTK_ORIENTATION_VERTICAL,
                           500000. * lap_grid_get_cell_box (grid, (LapCell){ 0 }).size.height);
  WAIT (lap_pager_get_row (lap_grid_get_pager (grid), 500000) != NULL);
  time_frames (d, "a frame, scrolling 1M by 200 (CPU)", LAP_SCROLLER (grid), 50, 20);
}

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = driver_launch (argc, argv);
  Driver d;

  g_main_context_set_poll_func (NULL, timed_poll);
  driver_open (&d);
  time_small_work (&d);
  time_panning (&d);
  time_scrolling (&d);
  driver_close (&d);
  return EXIT_SUCCESS;
}
