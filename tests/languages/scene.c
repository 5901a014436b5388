// The scene of scene.cpp, in C99.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "kinecue/kinecue.h"

static void start_fight(kinecue_world world) {
  kinecue_target all[3];
  for (int at = 0; at < 3; ++at) all[at] = kinecue_target_create(world, 100 + at);
  for (int at = 0; at < 3; ++at) {
    kinecue_target_set(world, all[at], "position.x", (kinecue_value){1, {1.3 * at}});
    kinecue_target_set_time_scale(world, all[at], 1 + 0.37 * at);
    const kinecue_target next = all[(at + 1) % 3];
    const kinecue_role roles[] = {{"foe", next}, {"crowd", all[0]}, {"crowd", next}};
    const kinecue_start_options options = {.struct_size = sizeof options, .roles = roles, .role_count = 3};
    kinecue_machine_start(world, "fighter", all[at], &options);
  }
}

static void start(kinecue_world world) {
  start_fight(world);
  const kinecue_target mover = kinecue_target_create(world, 0);
  const kinecue_target thinker = kinecue_target_create(world, 0);
  const kinecue_target carrier = kinecue_target_create(world, 0);

  const char* const tag = "scene";
  const kinecue_play_options tagged = {.struct_size = sizeof tagged, .tags = &tag, .tag_count = 1, .speed = 1.5};
  kinecue_play(world, "families", mover, &tagged);
  const kinecue_parameter goal = {"goal", {2, {1, 2}}};
  const kinecue_play_options late = {
      .struct_size = sizeof late, .parameters = &goal, .parameter_count = 1, .delay = 0.2};
  kinecue_play(world, "paths", mover, &late);

  kinecue_target_set_time_scale(world, thinker, 0.73);
  const kinecue_variable variables[] = {{"y", 3, false}, {"odd", 1, true}};
  const kinecue_start_options with = {.struct_size = sizeof with, .variables = variables, .variable_count = 2};
  kinecue_machine_send(world, kinecue_machine_start(world, "sums", thinker, &with), "nudge",
                       &(kinecue_number){"by", 0.25}, 1);

  kinecue_move_options move = {.struct_size = sizeof move, .ease = "back_out"};
  kinecue_move_to(world, carrier, "aim", (kinecue_value){3, {10, 77, -40}}, 7.5, &move);
  move.ease = "spring";
  kinecue_move_by(world, carrier, "position", (kinecue_value){3, {0.1, -7, 3}}, 8, &move);
  const kinecue_spawn_options spawn = {
      .struct_size = sizeof spawn, .parent = carrier, .position = {1, 2, 3}, .scale = {1, {2}}};
  kinecue_effect_spawn(world, "7", &spawn);
  const kinecue_selection selection = {.struct_size = sizeof selection, .tag = tag};
  kinecue_selection_pause(world, &selection, 0.5);
}

static void play_five_seconds(kinecue_world world) {
  for (int frame = 0; frame < 300; ++frame) kinecue_world_update(world, 1.0 / 60);
}

static bool save(kinecue_world world, FILE* file) {
  size_t size = 0;
  const void* bytes = kinecue_world_save(world, &size);
  return fwrite(bytes, 1, size, file) == size;
}

static bool restore(kinecue_world world, FILE* file) {
  static char bytes[1 << 20];
  return kinecue_world_restore(world, bytes, fread(bytes, 1, sizeof bytes, file), NULL);
}

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const char* const paths[] = {argv[1], argv[2]};
  const kinecue_library library = kinecue_load(paths, 2, NULL);
  const kinecue_world_options options = {.struct_size = sizeof options, .seed = 42};
  const kinecue_world world = kinecue_world_create(library, &options);
  kinecue_library_release(library);

  const bool plays = strcmp(argv[3], "play") == 0;
  FILE* file = fopen(argv[4], plays ? "wb" : "rb");
  if (file == NULL) return 1;
  if (plays) {
    start(world);
    play_five_seconds(world);
  }
  const bool worked = plays ? save(world, file) : restore(world, file);
  fclose(file);
  play_five_seconds(world);
  printf("%016" PRIx64 "\n", kinecue_world_hash(world));
  kinecue_world_destroy(world);
  return worked ? 0 : 1;
}
