// Stands in for the C library, and counts every crossing of the boundary, in and out. It has only the functions that
// Crossings.cs needs, and the real library is private to it, so a call that it does not count cannot succeed.
#include <dlfcn.h>
#include <stdlib.h>

#include "kinecue/kinecue.h"

static uint64_t crossings;

uint64_t kinecue_test_crossings(void) { return crossings; }

static void* cross_to(const char* name) {
  static void* library;
  if (library == NULL) library = dlopen(REAL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) abort();
  ++crossings;
  return dlsym(library, name);
}

#define REAL(name) ((__typeof__(name)*)cross_to(#name))
#define COUNT(result, name, parameters, arguments) \
  result name parameters { return REAL(name) arguments; }

// clang-format off
COUNT(kinecue_library, kinecue_load, (const char* const* a, size_t b, const kinecue_load_options* c), (a, b, c))
COUNT(bool, kinecue_library_is_loaded, (kinecue_library a), (a))
COUNT(const char*, kinecue_library_report, (kinecue_library a), (a))
COUNT(bool, kinecue_library_diagnostic, (kinecue_library a, size_t b, kinecue_diagnostic* c), (a, b, c))
COUNT(void, kinecue_library_release, (kinecue_library a), (a))
COUNT(void, kinecue_world_destroy, (kinecue_world a), (a))
COUNT(void, kinecue_world_update, (kinecue_world a, double b), (a, b))
COUNT(const kinecue_event*, kinecue_world_events, (kinecue_world a, size_t b, size_t* c), (a, b, c))
COUNT(kinecue_type, kinecue_property_type, (kinecue_world a, const char* b), (a, b))
COUNT(kinecue_target, kinecue_target_create, (kinecue_world a, uint64_t b), (a, b))
COUNT(bool, kinecue_targets_read,
      (kinecue_world a, const char* b, kinecue_type c, const kinecue_target* d, size_t e, void* f), (a, b, c, d, e, f))
COUNT(kinecue_playback, kinecue_play,
      (kinecue_world a, const char* b, kinecue_target c, const kinecue_play_options* d), (a, b, c, d))
COUNT(kinecue_effect, kinecue_effect_spawn, (kinecue_world a, const char* b, const kinecue_spawn_options* c), (a, b, c))
// clang-format on

static kinecue_backend game;

static bool create(void* context, const kinecue_effect_row* row, uint64_t* object) {
  ++crossings;
  return game.create(context, row, object);
}

static void apply(void* context, const kinecue_change* changes, size_t count) {
  ++crossings;
  game.apply(context, changes, count);
}

static double length(void* context, uint64_t object) {
  ++crossings;
  return game.length(context, object);
}

kinecue_world kinecue_world_create(kinecue_library library, const kinecue_world_options* given) {
  if (given->backend_count != 1) abort();
  game = given->backends[0];
  kinecue_backend counted = game;
  counted.create = create;
  counted.apply = apply;
  counted.length = length;
  kinecue_world_options options = *given;
  options.backends = &counted;
  return REAL(kinecue_world_create)(library, &options);
}
