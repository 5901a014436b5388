// Where a hot path cannot be left to the compiler's choice. A FLAT function takes in all that it calls in its folder,
// but for what is APART or COLD.
#pragma once

#if defined(__GNUC__)
#define KINECUE_INLINE [[gnu::always_inline]] inline
#define KINECUE_INLINE_LAMBDA __attribute__((always_inline))
#define KINECUE_FLAT [[gnu::flatten]]
#define KINECUE_APART [[gnu::noinline]]
#define KINECUE_COLD [[gnu::noinline, gnu::cold]]
#else
#define KINECUE_INLINE inline
#define KINECUE_INLINE_LAMBDA
#define KINECUE_FLAT
#define KINECUE_APART
#define KINECUE_COLD
#endif
