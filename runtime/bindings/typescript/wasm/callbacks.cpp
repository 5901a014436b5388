// The C interface takes callbacks as function pointers, and JavaScript has none. So each kind of callback is one
// import, whose address JavaScript can ask for.
#include "kinecue/kinecue.h"

#define KINECUE_CALLBACK(name, Result, ...)                                                    \
  __attribute__((import_module("kinecue"), import_name(#name))) Result on_##name(__VA_ARGS__); \
  __attribute__((used, visibility("default"))) decltype(&on_##name) address_of_##name() { return &on_##name; }

extern "C" {
KINECUE_CALLBACK(create, bool, void*, const kinecue_effect_row*, uint64_t*)
KINECUE_CALLBACK(apply, void, void*, const kinecue_change*, size_t)
KINECUE_CALLBACK(length, double, void*, uint64_t)
KINECUE_CALLBACK(ease, float, void*, float)
KINECUE_CALLBACK(action, void, void*, const kinecue_host_call*)
KINECUE_CALLBACK(guard, bool, void*, const kinecue_host_call*)
}
