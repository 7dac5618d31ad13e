/* Microsoft's compound files, which hold streams as a disk holds files. Private to this folder. */
#pragma once

#include "tables/lap-decoder.h"

/* The stream whose ASCII name is @name, in the decoder's arena. Without one, the result is empty.
 */
const GString *lap_compound_read (LapDecoder *decoder, const char *name, GError **error);
