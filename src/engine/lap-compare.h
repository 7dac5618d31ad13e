/* How our rows differ from the ones that Alteryx gave. */
#pragma once

#define LAP_DEFAULT_TOLERANCE 1e-9
