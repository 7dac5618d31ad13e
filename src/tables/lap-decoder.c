#include "tables/lap-decoder.h"

GInputStream *
lap_decoder_stream (LapDecoder *decoder, GError **error)
{
  /* The default GVfs would load the desktop's modules, which a path has no need of. */
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), decoder->path);
  GFileInputStream *stream = g_file_read (file, decoder->cancellable, error);

  return stream ? lap_arena_adopt (decoder->arena, stream, g_object_unref) : NULL;
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

GString *
lap_decoder_string (LapDecoder *decoder)
{
  return lap_arena_adopt (decoder->arena, g_string_new (NULL), free_string);
}
