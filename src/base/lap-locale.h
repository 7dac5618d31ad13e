/* The user's language. */
#pragma once

/* Takes on the user's locale and finds the catalogues. A program calls it before anything else. */
void lap_locale_init (void);
