// Inlining hints, for the hot paths on which the compiler's own choice is measurably slower. A FLATTEN function has all
// that it calls inlined into it, except for the functions that are NOINLINE or COLD.
#pragma once

#if defined(__GNUC__)
#define KINECUE_INLINE [[gnu::always_inline]] inline
#define KINECUE_INLINE_LAMBDA __attribute__((always_inline))
#define KINECUE_FLATTEN [[gnu::flatten]]
#define KINECUE_NOINLINE [[gnu::noinline]]
#define KINECUE_COLD [[gnu::noinline, gnu::cold]]
#else
#define KINECUE_INLINE inline
#define KINECUE_INLINE_LAMBDA
#define KINECUE_FLATTEN
#define KINECUE_NOINLINE
#define KINECUE_COLD
#endif
