// Marks what the shared libraries export. A game defines nothing: to it these macros are empty.
#pragma once

#if defined(_WIN32)
#define KINECUE_EXPORTED __declspec(dllexport)
#else
#define KINECUE_EXPORTED [[gnu::visibility("default")]]
#endif

/// On what is in `kinecue::runtime`.
#ifdef KINECUE_BUILDS_SHARED_RUNTIME
#define KINECUE_API KINECUE_EXPORTED
#else
#define KINECUE_API
#endif

/// On what is in `kinecue::loader`.
#ifdef KINECUE_BUILDS_SHARED_LOADER
#define KINECUE_LOADER_API KINECUE_EXPORTED
#else
#define KINECUE_LOADER_API
#endif
