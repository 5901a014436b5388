// Where a hot path cannot be left to the compiler's choice.
#pragma once

#if defined(__GNUC__)
#define KINECUE_INLINE [[gnu::always_inline]] inline
#define KINECUE_COLD [[gnu::noinline, gnu::cold]]
#else
#define KINECUE_INLINE inline
#define KINECUE_COLD
#endif
